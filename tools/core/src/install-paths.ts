import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * A folder of data that a workspace's build puts in its `dist/`, and that the command's build copies.
 *
 * @param from the folder of the module that asks, be it a source file or a bundle
 */
export function builtFolder(name: string, from = import.meta.dirname): string {
  const folder = join(from, "dist", name);
  if (existsSync(folder)) return folder;
  if (dirname(from) === from) throw new Error(`dist/${name} is missing; run npm run build`);
  return builtFolder(name, dirname(from));
}

/** The folder of the installed `@kindsmith/codegen`. */
export function ownFolder(): string {
  return join(builtFolder("embedded"), "../..");
}

/** The version of `@kindsmith/codegen`. */
export function ownVersion(): string {
  return JSON.parse(readFileSync(join(ownFolder(), "package.json"), "utf8")).version;
}

let build: { id?: string } | undefined;

/** A digest of the built command's code, data and version. Its sources have none. */
export function ownBuild(): string | undefined {
  const file = join(import.meta.dirname, "build-id");
  build ??= existsSync(file) ? { id: `${ownVersion()} ${readFileSync(file, "utf8")}` } : {};
  return build.id;
}
