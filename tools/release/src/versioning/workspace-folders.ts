import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { onFile } from "@kindsmith/core/sources/io/files";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import { getPackagesSync } from "@manypkg/get-packages";

/** The folders of the workspaces, as changesets finds them. */
export function workspaceFolders(root: string): string[] {
  try {
    return getPackagesSync(resolve(root)).packages.map(({ dir }) => relative(".", dir) || ".");
  } catch (error) {
    const { name, message } = error as Error;
    // The library does not say which manifest it could not parse.
    const file = name === "SyntaxError" && manifestsIn(root).find((f) => jsonFault(f) === message);
    if (file) {
      // Our reader names the line, and takes more encodings than the library does.
      readJsonObject(file);
      throw new InputError("save this file as UTF-8 without a byte order mark", { file });
    }
    const cause = `the workspaces cannot be read: ${message.replace(/\s+/g, " ")}`;
    throw new InputError(cause, {
      file: name === "YAMLException" ? join(root, "pnpm-workspace.yaml") : root,
    });
  }
}

function manifestsIn(folder: string): string[] {
  return onFile(folder, () => readdirSync(folder, { withFileTypes: true })).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) return entry.name === "package.json" ? [path] : [];
    return /^(\.|node_modules$)/.test(entry.name) ? [] : manifestsIn(path);
  });
}

function jsonFault(file: string): string | undefined {
  try {
    JSON.parse(readFileSync(file, "utf8"));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
