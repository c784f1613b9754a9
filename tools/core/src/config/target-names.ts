import { isAbsolute } from "node:path";

/** What can name a target: a built-in one's name, a path, or a package with or without a subpath. */
export const TARGET_PATTERN = /^(\.{0,2}[/\\].|[A-Za-z]:[/\\]|(@[\w.-]+\/)?\w[\w.-]*(\/.+)?$)/;

/** Whether a target is named by its path. As in an import, a relative one starts with a dot. */
export function isTargetPath(name: string): boolean {
  return /^\.\.?[/\\]/.test(name) || isAbsolute(name);
}
