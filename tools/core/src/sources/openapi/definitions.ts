import { isDeepStrictEqual } from "node:util";
import { append } from "../../model/collections.js";
import type { Node } from "../io/node.js";
import { isKubernetesDefinition, KINDS } from "./definition-names.js";
import { referencesIn, targetOf } from "./references.js";

/** The definitions of an API, each of them once, and how they refer to each other. */
export class Definitions {
  /** By key, without the copies that aggregated APIs bring. */
  readonly schemas = new Map<string, Node>();
  /** For each key in the documents, the key in `schemas` that stands for it. */
  private readonly standIns = new Map<string, string>();

  constructor(given: Map<string, Node>) {
    const copies = new Map<string, Node>();
    for (const [written, schema] of given) {
      const key = originalOf(written, given);
      this.standIns.set(written, key);
      const isCopy = key !== written && (given.has(key) || this.schemas.has(key));
      if (isCopy) copies.set(written, schema);
      else this.schemas.set(key, schema);
    }
    if (copies.size > 0) this.dropPartsOf(copies);
  }

  /** The key that a `$ref` leads to, or undefined if it leads nowhere. */
  keyOf(reference: Node): string | undefined {
    const written = targetOf(reference.string(), this.standIns);
    return written && this.standIns.get(written);
  }

  /**
   * The definitions that cannot be read, each with the `$ref` to nowhere that it holds or leads to.
   *
   * @param isIgnored says which definitions will not be read anyway
   */
  findBroken(isIgnored: (key: string) => boolean): Map<string, Node> {
    const broken = new Map<string, Node>();
    const users = new Map<string, string[]>();
    for (const [key, schema] of this.schemas) {
      for (const reference of isIgnored(key) ? [] : referencesIn(schema)) {
        const target = this.keyOf(reference);
        if (target) append(users, target, key);
        else if (!broken.has(key)) broken.set(key, reference);
      }
    }
    for (const [key, reference] of broken) {
      for (const user of users.get(key) ?? []) if (!broken.has(user)) broken.set(user, reference);
    }
    return broken;
  }

  /** A copy from a later release may hold types that the cluster lacks and nothing else uses. */
  private dropPartsOf(copies: Map<string, Node>): void {
    const originals = new Set([...copies.keys()].map((key) => this.standIns.get(key)));
    const parts = this.reachableFrom([...copies.values()]);
    const roots = [...this.schemas].filter(
      ([key, schema]) => !parts.has(key) || originals.has(key) || schema.find(KINDS),
    );
    const inUse = this.reachableFrom(roots.map(([, schema]) => schema));
    for (const [key] of roots) inUse.add(key);
    for (const key of parts) if (!inUse.has(key)) this.schemas.delete(key);
  }

  private reachableFrom(roots: Node[]): Set<string> {
    const keys = new Set<string>();
    const schemas = new Set(roots);
    for (const schema of schemas) {
      for (const key of referencesIn(schema).flatMap((each) => this.keyOf(each) ?? [])) {
        keys.add(key);
        schemas.add(this.schemas.get(key) as Node);
      }
    }
    return keys;
  }
}

/**
 * An aggregated API repeats the shared types of the release that it was built on. Where one differs
 * from the cluster's, the server calls it `NAME_v2`, then `NAME_v3`. The cluster's own one counts.
 */
function originalOf(written: string, given: Map<string, Node>): string {
  const unnumbered = written.replace(/_v\d+$/, "");
  if (unnumbered === written || !given.has(unnumbered)) return withoutGoPath(written);
  const key = withoutGoPath(unnumbered);
  const [kinds, ownKinds] = [unnumbered, written].map(
    (each) => given.get(each)?.find(KINDS)?.value,
  );
  const isSameKind = kinds !== undefined && isDeepStrictEqual(kinds, ownKinds);
  return isKubernetesDefinition(key) || isSameKind ? key : withoutGoPath(written);
}

/** An extension may call `io.k8s.api.core.v1.Pod` by its Go path, `k8s.io/api/core/v1.Pod`. */
function withoutGoPath(key: string): string {
  return key.startsWith("k8s.io/") ? key.replace("k8s.io", "io.k8s").replaceAll("/", ".") : key;
}
