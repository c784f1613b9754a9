import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { PackageDocs } from "../site";

/** A module that users can import, and its page. */
export interface ModuleEntry {
  owner: PackageDocs;
  /** What follows the owner's `specifier` in an import. Empty for its index. */
  path: string;
  /** Its declarations. */
  file: string;
}

export function specifierOf({ owner, path }: ModuleEntry): string {
  const ofGroup = path
    .split("/")
    .map((step) => owner.specifierByGroup?.get(step))
    .find(Boolean);
  return path ? `${ofGroup ?? owner.specifier}/${path}` : owner.specifier;
}

export function hrefOf({ owner, path }: Pick<ModuleEntry, "owner" | "path">): string {
  return path ? `${owner.href}${path}/` : owner.href;
}

export function declarationsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".d.ts"))
    .map((name) => name.replaceAll("\\", "/"))
    .sort();
}

/** The modules in a generated package's folder. Those that start with `_` are its own affair. */
export function generatedModules(owner: PackageDocs): ModuleEntry[] {
  const modules = declarationsIn(owner.folder)
    .filter((name) => !/(^|\/)_/.test(name))
    .map((name) => ({
      owner,
      path: name.replace(/\.d\.ts$/, "").replace(/^index$/, ""),
      file: join(owner.folder, name),
    }));
  // A minor's index is beside its folder.
  const beside = `${owner.folder}.d.ts`;
  return existsSync(beside) ? [...modules, { owner, path: "", file: beside }] : modules;
}

interface Conditions {
  types?: string;
  default?: Conditions | string;
}

/** The modules that a hand-written package lists in its manifest. */
export function exportedModules(owner: PackageDocs): ModuleEntry[] {
  const { exports, types } = JSON.parse(readFileSync(join(owner.root, "package.json"), "utf8"));
  const typesOf = (target?: Conditions | string): string | undefined =>
    target && typeof target === "object" ? (target.types ?? typesOf(target.default)) : undefined;
  const isBySubpath = Object.keys(exports ?? {}).some((key) => key.startsWith("."));
  const subpaths = isBySubpath ? exports : { ".": types ? { types } : exports };
  return Object.entries<Conditions | string>(subpaths).flatMap(([subpath, target]) => {
    const types = typesOf(target);
    return types && !subpath.includes("*") && !subpath.startsWith("./internal")
      ? [{ owner, path: subpath.slice(2), file: join(owner.root, types) }]
      : [];
  });
}
