import { join } from "node:path";

/** A program of the site builder, or a file of its pages. The command's build puts all in one folder. */
export function ownFile(path: string): string {
  return join(import.meta.dirname, path);
}
