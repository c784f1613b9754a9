import { posix } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import type { Node } from "@kindsmith/core/sources/io/node";
import type TS from "typescript";
import { DeclarationFiles } from "./declaration-files.js";
import { declaredModules } from "./declared-shapes.js";
import { Graph, type Members, provided, required, type Surface } from "./graph.js";
import { jsonSchemaShape } from "./json-schema-shapes.js";
import { entryPointsOf, type Manifest, type PackageFiles } from "./package-files.js";
import { TypeScriptShapes } from "./typescript-shapes.js";

/**
 * Reads what consumers can import from a built package.
 *
 * @param loadTypeScript called only for a package that has declaration files
 * @param declared the surface that its target declared, which stands in for reading its files
 */
export function readSurface(
  manifest: Manifest,
  files: PackageFiles,
  loadTypeScript: () => typeof TS,
  declared?: Node,
): Surface {
  const graph = new Graph();
  if (declared) return graph.finish(graph.add("package", declaredModules(graph, declared)));
  const modules: Members = new Map();
  let typescript: { files: DeclarationFiles; shapes: TypeScriptShapes } | undefined;

  for (const [subpath, paths] of entryPointsOf(manifest, files)) {
    const declarations = paths.filter((path) => /\.d\.[cm]?ts$/.test(path));
    const types = declarations.find((path) => path.endsWith(".d.ts")) ?? declarations[0];
    const json = paths.find((path) => path.endsWith(".json"));
    let members: Members = new Map();
    if (types) {
      if (!typescript) {
        const parsed = new DeclarationFiles(loadTypeScript(), files);
        typescript = { files: parsed, shapes: new TypeScriptShapes(graph, parsed) };
      }
      members = typescript.shapes.exportsOf(typescript.files.get(types));
    } else if (json) {
      members.set("0", required(jsonSchemaShape(graph, parseJson(manifest, files, json))));
    }
    for (const path of paths) {
      const format = /(?:\.d)?\.\w+$/.exec(path)?.[0];
      members.set(`(its ${format} file)`, provided(graph.add("file")));
    }
    modules.set(posix.join(manifest.name, subpath), provided(graph.add("module", members)));
  }

  const { bin = {}, name } = manifest;
  for (const command of typeof bin === "string" ? [posix.basename(name)] : Object.keys(bin)) {
    modules.set(`(the ${command} command)`, provided(graph.add("file")));
  }
  return graph.finish(graph.add("package", modules));
}

function parseJson({ name }: Manifest, files: PackageFiles, path: string): object {
  try {
    return Object(JSON.parse(files.text(path)));
  } catch (error) {
    throw new InputError((error as Error).message, { file: `${name}/${path}` });
  }
}
