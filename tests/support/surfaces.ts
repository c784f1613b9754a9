import { Node } from "@kindsmith/core/sources/io/node";
import { readSurface } from "@kindsmith/release/surface/read-surface";
import { TARGETS } from "@kindsmith/targets/built-in";
import { toolkit } from "@kindsmith/targets/generate/toolkit";
import { runTarget } from "@kindsmith/targets/run";
import ts from "typescript";

/** The surface of a package that is given as contents by path. */
export function surfaceOf(files, declared) {
  const paths = Object.keys(files).sort();
  const view = { paths, has: (path) => path in files, text: (path) => files[path] };
  return readSurface(
    JSON.parse(files["package.json"]),
    view,
    () => ts,
    declared && new Node(declared, { file: "surface" }),
  );
}

export const planOf = (api) => ({
  name: "acme",
  version: "1.0.0",
  apis: [{ prefix: "", api }],
  standalone: false,
  toolkit,
  options: {},
});

/** The package that a target makes of an API, as contents by path. */
export async function packageOf(target, api) {
  const files = await runTarget(await TARGETS[target](), planOf(api));
  return Object.fromEntries(files.map(({ path, content }) => [path, content]));
}

/** The surface of that package, as `changeset` reads it: the declared one, if the target has one. */
export async function surfaceOfTarget(target, api) {
  const declared = await (await TARGETS[target]()).surface?.(planOf(api));
  return surfaceOf(await packageOf(target, api), declared);
}
