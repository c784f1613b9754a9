import { relative, sep } from "node:path";
import { append } from "@kindsmith/core/model/collections";
import { groupOf } from "@kindsmith/core/model/query";
import { documentsOf, ifReadable, type ManifestFile } from "../files.js";
import { type ManifestObject, objectsIn, textAt } from "../objects.js";
import { resolveValues, type ValueSources } from "../values/resolve.js";

/** A file's path below the folder that was searched, which is the same on both sides. */
export const slotOf = ({ slot, file, foundIn }: ManifestFile) =>
  slot ?? relative(foundIn ?? "", file);

export interface Predecessor {
  object: ManifestObject;
  sources: ValueSources;
}

interface Entry extends Predecessor {
  slot: string;
  /** Empty if whoever applies the object chooses it. */
  namespace: string;
}

/** The objects as they were before a change, each of which can be found by its successor. */
export class OldObjects {
  private readonly before = new Map<string, Entry[]>();
  private now: Map<string, Omit<Entry, keyof Predecessor>[]> | undefined;

  /** @param newFiles the files that are being checked */
  constructor(private readonly newFiles: ManifestFile[]) {}

  get isEmpty(): boolean {
    return this.before.size === 0;
  }

  /** @throws {@link InputError} when the file cannot be read */
  add(file: ManifestFile, slot: string): void {
    for (const object of objectsOf(file)) {
      const { key, namespace } = identityOf(object, file);
      if (key) append(this.before, key, { object, sources: file, slot, namespace });
    }
  }

  /**
   * The earlier object with the same group, kind, namespace and name. A repository may have one for
   * each cluster, so the file or the overlay decides among them. If nothing does, all are given.
   */
  find(object: ManifestObject, file: ManifestFile, isClusterWide: boolean): Predecessor[] {
    const { key, namespace } = identityOf(object, file);
    const isSame = (a: string, b: string) => isClusterWide || (a || "default") === (b || "default");
    const slot = slotOf(file);
    const all = this.before.get(key) ?? [];
    const here = all.findLast((each) => each.slot === slot && isSame(each.namespace, namespace));
    if (here || all.length === 0) return here ? [here] : [];

    const successors = this.successorsOf(key);
    // An object has moved only if it is gone from where it was.
    const gone = all.filter(
      (each) =>
        !successors.some((n) => n.slot === each.slot && isSame(n.namespace, each.namespace)),
    );
    const exact = gone.filter((each) => isSame(each.namespace, namespace));
    const mayBeMeant = (each: Entry) =>
      !(namespace && each.namespace) &&
      !successors.some((n) => isSame(n.namespace, each.namespace));
    return nearestTo(slot, exact.length > 0 ? exact : gone.filter(mayBeMeant));
  }

  private successorsOf(key: string) {
    if (!this.now) {
      this.now = new Map();
      for (const file of this.newFiles) {
        for (const object of ifReadable(() => objectsOf(file)) ?? []) {
          const { key, namespace } = identityOf(object, file);
          append(this.now, key, { slot: slotOf(file), namespace });
        }
      }
    }
    return this.now.get(key) ?? [];
  }
}

/** The key of an object with no name is empty. */
function identityOf(written: ManifestObject, file: ManifestFile) {
  const { object } = file.variables ? resolveValues(written, file) : { object: written };
  const name = textAt(object.node.value, "metadata", "name");
  const key = name && [groupOf(object.apiVersion), object.kind, name].join("\n");
  const namespace = textAt(object.node.value, "metadata", "namespace") || (file.namespace ?? "");
  return { key, namespace };
}

/** Those whose paths have the most folders in common with the slot, as after a folder is renamed. */
function nearestTo(slot: string, entries: Entry[]): Entry[] {
  const steps = new Set(slot.split(sep));
  const shared = entries.map((each) => each.slot.split(sep).filter((s) => steps.has(s)).length);
  const most = Math.max(...shared);
  return entries.filter((_, index) => shared[index] === most);
}

function objectsOf(file: ManifestFile): ManifestObject[] {
  return file.skip ? [] : documentsOf(file).flatMap(({ node }) => [...objectsIn(node)]);
}
