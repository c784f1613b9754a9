import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ownVersion } from "@kindsmith/core/install-paths";
import type { Transaction } from "@kindsmith/core/output/transaction";
import type { Node } from "@kindsmith/core/sources/io/node";
import semver from "semver";
import type { Surface } from "../surface/graph.js";
import { readStoredSurface, storeSurface } from "../surface/stored-surface.js";
import { BaselineStore, readStored, readStoredPiece } from "./baseline-store.js";
import type { Part, Parts } from "./declaration-parts.js";
import { ownDependencies } from "./own-dependencies.js";
import { storeApi, storeGroup } from "./stored-apis.js";
import type { WatchedPackage } from "./watched-packages.js";

/** A package at its last release. */
export interface Baseline {
  release: string;
  /** The version of kindsmith that recorded it. */
  generator: string;
  /** A hash of its files. */
  content: string;
  /** By subpath, the hash under which each of its APIs is stored. */
  apis: Record<string, string>;
  /** The same by API group, in place of the whole API at the package's root. Format 2 has it. */
  groups?: Record<string, string>;
  /** What it exported. Format 2 may have the declarations that say so. */
  exports(): Surface | Parts;
  /** The ranges of the @kindsmith packages that it depended on. Older baselines lack them. */
  dependencies?: Record<string, string>;
  /** The releases that its APIs came from, such as `cert-manager v1.19.1`, if they had any. */
  upstream?: string[];
}

export function baselineFile(root: string, name: string): string {
  return join(root, "baselines", `${fileNameOf(name)}.json.gz`);
}

/** `@acme/apis` as `acme+apis`, which no other package's name gives. */
export function fileNameOf(name: string): string {
  return name.replace(/^@/, "").replace(/[^\w.-]/g, "+");
}

export function readBaseline(root: string, name: string): Baseline | undefined {
  const file = baselineFile(root, name);
  if (!existsSync(file)) return undefined;
  const stored = readStored(file);
  const partOf = ([group, hash]: [string, string]) => {
    const read = () => readStoredPiece(root, "declarations", hash) as Part;
    return [group, { hash, read }] as const;
  };
  return {
    release: stored.get("release").string(),
    // No later version than this leaves the field out.
    generator: semver.valid(stored.get("generator").text()) ?? "1.2.0",
    content: stored.get("content").string(),
    apis: hashesIn(stored.get("apis")),
    groups: stored.find("groups") && hashesIn(stored.get("groups")),
    exports: () =>
      stored.find("declarations")
        ? new Map(Object.entries(hashesIn(stored.get("declarations"))).map(partOf))
        : readStoredSurface(stored.get("surface")),
    dependencies: stored.find("dependencies") && rangesIn(stored.get("dependencies")),
    upstream: stored.find("upstream")?.strings(),
  };
}

function rangesIn(map: Node): Record<string, string> {
  return Object.fromEntries(map.entries().map(([name, range]) => [name, range.string()]));
}

function hashesIn(map: Node): Record<string, string> {
  const hashOf = (node: Node) =>
    /^[0-9a-f]{16}$/.test(node.string())
      ? node.string()
      : node.expected("a hash that kindsmith wrote");
  return Object.fromEntries(map.entries().map(([key, hash]) => [key, hashOf(hash)]));
}

/** Stages new baselines, with the APIs that their notes will start from. */
export class BaselineWriter {
  private readonly store: BaselineStore;
  private readonly written = new Set<string>();

  constructor(
    private readonly root: string,
    transaction: Transaction,
  ) {
    this.store = new BaselineStore(root, transaction);
  }

  write(
    subject: WatchedPackage,
    content: string,
    exports: Surface | Parts,
    onGroup: (name: string) => void,
  ): void {
    const { store } = this;
    const { name, version, editions = [], groups, upstream } = subject;
    const ofGroups = groups?.map((group) => {
      onGroup(group.name);
      return [group.name, storeGroup(store, group)];
    });
    const ofEditions = editions
      .slice(groups ? 1 : 0)
      .map(({ prefix, api }) => [prefix, storeApi(store, api)]);
    const ofParts = Array.isArray(exports)
      ? undefined
      : [...exports].map(([group, { hash, read }]) => [
          group,
          store.add("declarations", hash, read),
        ]);
    this.written.add(baselineFile(this.root, name));
    store.write(`${fileNameOf(name)}.json.gz`, {
      // An earlier kindsmith can still read a baseline that needs nothing of format 2.
      version: ofGroups || ofParts ? 2 : 1,
      release: version,
      generator: ownVersion(),
      content,
      dependencies: ownDependencies(subject),
      surface: Array.isArray(exports) ? storeSurface(exports) : undefined,
      upstream: upstream?.length ? upstream : undefined,
      apis: Object.fromEntries(ofEditions),
      groups: ofGroups && Object.fromEntries(ofGroups),
      declarations: ofParts && Object.fromEntries(ofParts),
    });
  }

  /** Removes the stored pieces that no baseline needs, whether or not its package is there today. */
  finish(): void {
    const folder = join(this.root, "baselines");
    const others = (existsSync(folder) ? readdirSync(folder) : [])
      .map((name) => join(folder, name))
      .filter((file) => file.endsWith(".json.gz") && !this.written.has(file));
    const hashesOf = (stored: Node) =>
      ["apis", "groups", "declarations"].flatMap((key) => Object.values(hashesIn(stored.get(key))));
    this.store.prune(others.flatMap((file) => hashesOf(readStored(file))));
  }
}
