import {
  type CrdManifest,
  compareText,
  groupBy,
  type ModuleFile,
  type ModuleRef,
  parsedJson,
} from "./kit/index.js";

/** A package keeps each group's CRDs in a module of their own, so that one loads without the rest. */
export function crdsByGroup(crds: CrdManifest[]): [group: string, crds: CrdManifest[]][] {
  return [...groupBy(crds, ({ spec }) => String(spec.group))].sort(([a], [b]) => compareText(a, b));
}

/** An expression for a list of CRDs. */
export function crdList(crds: CrdManifest[]): string {
  return `[\n${crds.map((crd) => `  ${parsedJson(crd)},\n`).join("")}]`;
}

/** An expression for the `crds` of several CommonJS modules as one list, in order of name. */
export function joinedCrdLists(file: ModuleFile, modules: ModuleRef[]): string {
  const lists = modules.map((module) => `  ...${file.symbol(module, "crds")},\n`);
  return `[\n${lists.join("")}].sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1))`;
}
