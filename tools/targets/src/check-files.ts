import { posix } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { isInside, type OutputFile } from "@kindsmith/core/output/output-file";

/** The longest name of a file or folder that common file systems take, in bytes. */
const MAX_NAME_BYTES = 255;

/** Checks that a target's files can all be written into its folder, on every system. */
export function checkFiles(target: string, files: OutputFile[]): void {
  const fail = (path: string, cause: string): never => {
    throw new InputError(`the target ${target} names the file ${JSON.stringify(path)}, ${cause}`);
  };
  // Some file systems do not tell upper case from lower.
  const paths = new Map<string, string>();
  for (const { path, content } of files) {
    if (/^(?:[/\\]|[a-z]:)|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path)) {
      fail(path, "which would be outside its folder");
    }
    if (!isInside(path)) fail(path, "but a path must look like src/kinds.txt");
    if (/^\.kindsmith(?:\.json|-staging)/i.test(path)) fail(path, "which kindsmith needs itself");
    if (path.split("/").some((step) => Buffer.byteLength(step) > MAX_NAME_BYTES)) {
      fail(path, `but a name can have at most ${MAX_NAME_BYTES} bytes`);
    }
    const rival = paths.get(path.toLowerCase());
    if (rival) fail(path, rival === path ? "twice" : `which would be one file with ${rival}`);
    paths.set(path.toLowerCase(), path);
    if (path === "package.json" && !isJsonObject(content)) fail(path, "but it is no JSON object");
  }
  for (const [lowerCase, path] of paths) {
    for (let folder = posix.dirname(lowerCase); folder !== "."; folder = posix.dirname(folder)) {
      if (paths.has(folder)) fail(path, `but ${paths.get(folder)} is a file too`);
    }
  }
}

function isJsonObject(text: string): boolean {
  try {
    return JSON.parse(text)?.constructor === Object;
  } catch {
    return false;
  }
}
