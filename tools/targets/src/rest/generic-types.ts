import { ModuleFile } from "../kit/index.js";

/** The module of the types that every group version shares, and that OpenAPI cannot express. */
export const GENERICS = "dist/generics";

/** The type of a patch's body, by its content type. */
export const PATCH_BODIES = new Map([
  ["application/apply-patch+yaml", "ApplyPatch"],
  ["application/json-patch+json", "JsonPatch"],
  ["application/merge-patch+json", "MergePatch"],
  ["application/strategic-merge-patch+json", "StrategicMergePatch"],
]);

export function genericTypes(): ModuleFile {
  const file = new ModuleFile(GENERICS, "d.ts");
  file.add(`/** The body of \`application/json-patch+json\`: steps that are taken in order. */
export type JsonPatch = (
  | { op: "add" | "replace" | "test"; path: string; value: unknown }
  | { op: "remove"; path: string }
  | { op: "copy" | "move"; from: string; path: string }
)[];
/** The body of \`application/merge-patch+json\`. Null removes a key, and a list is replaced whole. */
export type MergePatch<T> = Merged<T> & NoList;
type Merged<T> = T extends unknown[]
  ? T
  : T extends object
    ? { [K in keyof T]?: Merged<T[K]> | null }
    : T;
/** The body of \`application/strategic-merge-patch+json\`, which merges lists by their keys. */
export type StrategicMergePatch<T> = Strategic<T> & NoList;
type Strategic<T> = T extends (infer Item)[]
  ? Strategic<Item>[]
  : T extends object
    ? string extends keyof T
      ? { [K in keyof T]?: Strategic<T[K]> | null }
      : { [K in keyof T]?: Strategic<T[K]> | null } & Directives<T>
    : T;
type Directives<T> = { $patch?: "delete" | "merge" | "replace"; $retainKeys?: string[] } & {
  [K in keyof T & string as NonNullable<T[K]> extends unknown[]
    ? \`$setElementOrder/\${K}\` | \`$deleteFromPrimitiveList/\${K}\`
    : never]?: Strategic<T[K]>;
};
/** The body of \`application/apply-patch+yaml\`: the fields that one manager owns. JSON will do. */
export type ApplyPatch<T> = Owned<T> & Required<Pick<T, keyof T & ("apiVersion" | "kind")>>;
type Owned<T> = T extends (infer Item)[]
  ? Owned<Item>[]
  : T extends object
    ? { [K in keyof T]?: Owned<T[K]> }
    : T;
/** One line of a watch. Each group version's \`components\` has this for each of its kinds. */
export type WatchEvent<T, Status> =
  | { type: "ADDED" | "MODIFIED" | "DELETED"; object: T }
  | {
      type: "BOOKMARK";
      object: { metadata: { resourceVersion: string; annotations?: { [key: string]: string } } };
    }
  | { type: "ERROR"; object: Status };
/** Without this, openapi-fetch takes a wrong JSON patch for an object that has none of its fields. */
type NoList = { [Symbol.iterator]?: never };
export {};`);
  return file;
}
