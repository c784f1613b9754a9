// Kustomize says which file an object comes from, but not who set each of its values. That is
// found by looking for the value in the patches, the object's own file and the kustomizations.
import { dirname, resolve } from "node:path";
import { groupBy } from "@kindsmith/core/model/collections";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { Key, Node } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/internal";
import { type FilePosition, ifReadable, type SourceMap } from "../files.js";
import { type ManifestObject, objectsIn, textAt } from "../objects.js";
import type { Kustomization } from "../repository/kustomization.js";
import { follow, memberAt } from "./follow.js";

interface Patch {
  node: Node;
  /** The `target` of its entry, which may be absent. */
  target: unknown;
  /** For a patch that is written inside the kustomization, the text that holds it. */
  holder?: Node;
}

const nameOf = (value: unknown) => textAt(value, "metadata", "name");

/** Kustomize changes the line breaks in folded texts. */
const plain = (value: unknown) =>
  typeof value === "string" ? value.replace(/\s+/g, " ").trim() : value;

const nodesIn = (read: () => Uint8Array, file: string) =>
  (ifReadable(() => parseDocuments(read(), file)) ?? []).map(({ node }) => node);

/** Finds where the values of one overlay's objects were written. */
export class OverlaySources {
  private readonly objects = new Map<string, Map<string, ManifestObject[]>>();
  private patches: Patch[] | undefined;

  /**
   * @param parts the overlay, and then all that it uses
   * @param shown gives the name by which the user knows a file
   */
  constructor(
    private readonly parts: Kustomization[],
    private readonly shown: (path: string) => string,
  ) {}

  /** @param origin the file that the object comes from, if Kustomize names one */
  mapOf({ node: { value }, kind }: ManifestObject, origin: string | undefined): SourceMap {
    const base = origin === undefined ? undefined : this.objectIn(origin, kind, nameOf(value));
    const overlay = this.parts[0] as Kustomization;
    const generator = this.parts.find(({ file }) => file === origin);
    const home = this.at(base ?? (generator ?? overlay).node, []);
    return (steps) => {
      if (steps.length === 0) return home;
      this.patches ??= this.parts.flatMap(patchesOf);
      const patches = this.patches.filter((patch) => appliesTo(patch, kind, nameOf(value)));
      const whole: Patch[] = base ? [{ node: base, target: undefined }] : [];
      // For a value that is missing, look for the nearest one around it.
      const path = follow(value, value, steps).path;
      const wanted = memberAt(value, path);
      const isScalar = typeof wanted !== "object" || wanted === null;
      // The outermost patch has the last word on a scalar, but a collection belongs to its base.
      for (const patch of isScalar ? [...patches, ...whole] : [...whole, ...patches]) {
        const found = pathIn(patch.node.value, value, path, isScalar);
        if (found) return this.inPatch(patch, found);
      }
      for (const { node } of isScalar ? this.parts : []) {
        const found = settingFor(node.value, path.at(-1), wanted);
        if (found) return this.at(node, found);
      }
      return this.at((generator ?? overlay).node, []);
    };
  }

  /** Prefixes and suffixes change a name, so the longest one that is a part of it counts. */
  private objectIn(file: string, kind: string, name: string): Node | undefined {
    let byName = this.objects.get(file);
    if (!byName) {
      const all = nodesIn(() => readBytes(file), file).flatMap((node) => [...objectsIn(node)]);
      byName = groupBy(all, ({ node }) => nameOf(node.value));
      this.objects.set(file, byName);
    }
    const ofKind = (objects: ManifestObject[] = []) => objects.find((each) => each.kind === kind);
    for (let length = name.length; length > 0; length--) {
      for (let start = 0; start + length <= name.length; start++) {
        const found = ofKind(byName.get(name.slice(start, start + length)));
        if (found) return found.node;
      }
    }
    return ofKind([...byName.values()].flat())?.node;
  }

  private inPatch({ node, holder }: Patch, path: Key[]): FilePosition {
    const place = this.at(node, path);
    if (!holder) return place;
    const start = this.at(holder, []);
    // A text of several lines starts on the line after its key.
    return String(holder.value).includes("\n")
      ? { ...start, line: start.line + place.line }
      : start;
  }

  private at({ origin, path }: Node, steps: Key[]): FilePosition {
    // The settings of a Flux or Argo CD object may come from several files, and say which.
    const place = origin.locate?.([...path, ...steps]);
    return { file: this.shown(origin.file), line: 1, column: 1, ...place };
  }
}

/** A kustomization's patches, the last one first. */
function patchesOf({ node, file }: Kustomization): Patch[] {
  const entries = ["patchesStrategicMerge", "patches", "patchesJson6902"].flatMap(
    (key) => ifReadable(() => node.get(key).items()) ?? [],
  );
  return entries.reverse().flatMap((entry) => {
    const target = entry.isObject ? entry.get("target").value : undefined;
    const holder = entry.isObject ? (entry.find("path") ?? entry.get("patch")) : entry;
    const text = holder.value;
    if (typeof text !== "string") return [];
    if (/\n|^\s*[[{]/.test(text)) {
      return nodesIn(() => Buffer.from(text), file).map((node) => ({ node, target, holder }));
    }
    const path = resolve(dirname(file), text);
    return nodesIn(() => readBytes(path), path).map((node) => ({ node, target }));
  });
}

/** Selectors are not evaluated: a patch that is taken in error still has to hold the very value. */
function appliesTo({ node, target }: Patch, kind: string, name: string): boolean {
  const wantedKind = textAt(target ?? node.value, "kind");
  const wantedName = target ? textAt(target, "name") : nameOf(node.value);
  const isPattern = /[*|[(^$]/;
  return (
    (!wantedKind || wantedKind === kind || isPattern.test(wantedKind)) &&
    (name.includes(wantedName) || isPattern.test(wantedName))
  );
}

/** Where an object, a merge patch or a JSON patch has the value at a path of the built object. */
function pathIn(
  written: unknown,
  built: unknown,
  path: Key[],
  isScalar: boolean,
): Key[] | undefined {
  const within = (source: unknown, depth: number) => {
    const rest = path.slice(depth);
    const found = follow(source, memberAt(built, path.slice(0, depth)), rest);
    const isSame = !isScalar || plain(found.value) === plain(memberAt(built, path));
    return found.path.length === rest.length && isSame ? found.path : undefined;
  };
  if (!Array.isArray(written)) return within(written, 0);
  for (const [index, operation] of [...written.entries()].reverse()) {
    const pointer = textAt(operation, "path").split("/").slice(1);
    const leadsThere = pointer.every((step, at) =>
      step === "-"
        ? typeof path[at] === "number"
        : step.replaceAll("~1", "/").replaceAll("~0", "~") === String(path[at]),
    );
    const found = leadsThere && isObject(operation) && within(operation.value, pointer.length);
    if (found) return [index, "value", ...found];
  }
  return undefined;
}

/** The kustomization's settings that write into objects, by the key that they write. */
const SETTINGS = new Map<Key | undefined, string[]>([
  ["name", ["namePrefix", "nameSuffix"]],
  ["namespace", ["namespace", "targetNamespace"]],
  ["image", ["images"]],
  ["replicas", ["replicas"]],
]);

function settingFor(settings: unknown, key: Key | undefined, value: unknown): Key[] | undefined {
  if (!isObject(settings)) return undefined;
  const own = SETTINGS.get(key)?.find((name) => settings[name] !== undefined);
  if (own) return [own];
  const labels = Array.isArray(settings.labels) ? settings.labels : [];
  const maps: Key[][] = [
    ["commonLabels"],
    ["commonAnnotations"],
    ...labels.map((_, index) => ["labels", index, "pairs"]),
  ];
  return maps
    .map((path) => [...path, key ?? ""])
    .find((path) => memberAt(settings, path) === value);
}
