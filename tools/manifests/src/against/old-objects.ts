import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { append } from "@kindsmith/core/model/collections";
import { groupOf } from "@kindsmith/core/model/query";
import { documentsOf, ifReadable, type ManifestFile } from "../files.js";
import { type ManifestObject, objectsIn, textAt } from "../objects.js";
import { resolveValues } from "../values/resolve.js";
import type { Variables } from "../values/variables.js";

/** What stands for the namespace of a kind that has none. */
const ANY_NAMESPACE = "*";

/** A file's path below the folder that was searched, which is the same on both sides. */
export const slotOf = ({ file, foundIn }: ManifestFile) => relative(foundIn ?? "", file);

/** The objects as they were before a change, each of which can be found by its successor. */
export class OldObjects {
  private readonly byKey = new Map<string, { object: ManifestObject; slot: string }[]>();
  private kept: Set<string> | undefined;

  /** @param newFiles the files that are being checked */
  constructor(
    private readonly newFiles: ManifestFile[],
    private readonly variables: Variables | undefined,
  ) {}

  get isEmpty(): boolean {
    return this.byKey.size === 0;
  }

  /** @throws {@link InputError} when the file cannot be read */
  add(file: ManifestFile, slot: string): void {
    for (const object of objectsOf(file)) {
      for (const key of this.keysOf(object)) append(this.byKey, key, { object, slot });
    }
  }

  /**
   * The earlier object with the same group, kind, namespace and name. A repository may have several,
   * one for each cluster, so the file or the overlay decides among them.
   */
  find(object: ManifestObject, file: ManifestFile, isClusterWide: boolean) {
    const key = this.keysOf(object)[isClusterWide ? 1 : 0] ?? "";
    const candidates = this.byKey.get(key) ?? [];
    const slot = slotOf(file);
    const here = candidates.findLast((each) => each.slot === slot);
    if (here || candidates.length === 0) return here?.object;
    // An object has moved only if it is gone from where it was.
    const [moved, ...rivals] = candidates.filter((each) => !this.isKept(each.slot, key));
    const isClear = rivals.every((each) =>
      isDeepStrictEqual(each.object.node.value, moved?.object.node.value),
    );
    return isClear ? moved?.object : undefined;
  }

  private isKept(slot: string, key: string): boolean {
    this.kept ??= new Set(
      this.newFiles.flatMap((file) =>
        (ifReadable(() => objectsOf(file)) ?? [])
          .flatMap((object) => this.keysOf(object))
          .map((each) => `${slotOf(file)}\n${each}`),
      ),
    );
    return this.kept.has(`${slot}\n${key}`);
  }

  /** The key with the object's namespace and the key without. An object with no name has none. */
  private keysOf(written: ManifestObject): string[] {
    const { object } = this.variables
      ? resolveValues(written, this.variables)
      : { object: written };
    const name = textAt(object.node.value, "metadata", "name");
    const namespace = textAt(object.node.value, "metadata", "namespace") || "default";
    if (!name) return [];
    const identity = [groupOf(object.apiVersion), object.kind, name].join("\n");
    return [`${identity}\n${namespace}`, `${identity}\n${ANY_NAMESPACE}`];
  }
}

function objectsOf(file: ManifestFile): ManifestObject[] {
  return file.skip ? [] : documentsOf(file).flatMap(({ node }) => [...objectsIn(node)]);
}
