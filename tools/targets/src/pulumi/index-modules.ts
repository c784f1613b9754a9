import { ModuleFile, type OutputFile } from "../kit/index.js";
import type { Layout } from "./layout.js";

/** All of an API in one import, shaped as `@pulumi/kubernetes` is: `apps.v1.Deployment`. */
export function indexModules(layout: Layout, withResources: Set<string>): OutputFile[] {
  const files: OutputFile[] = [];
  const members: Member[] = [["types", layout.path("types")]];
  for (const group of layout.groups) {
    const modules = group.modules.filter((module) => withResources.has(module.name));
    if (modules.length === 0) continue;
    // No version has an underscore, so none can take this name.
    const path = layout.path(group.name, "_versions");
    const versions = modules.map((each): Member => [each.identifier, layout.path(each.name)]);
    files.push(...namespaces(path, versions));
    members.push([group.identifier, path]);
  }
  return [...files, ...namespaces(layout.edition.prefix ? layout.path() : ROOT, members)];
}

/** The root of a package whose APIs all have subpaths: it floats to none of them. */
export function emptyRoot(): OutputFile[] {
  return namespaces(ROOT, []);
}

const ROOT = "dist/index";

type Member = [name: string, path: string];

function namespaces(path: string, members: Member[]): OutputFile[] {
  const declarations = new ModuleFile(path, "d.ts");
  const code = new ModuleFile(path, "js");
  for (const [name, file] of members) {
    declarations.reexportAll({ file }, name);
    code.reexportAll({ file }, name);
  }
  return [declarations.render(), code.render()];
}
