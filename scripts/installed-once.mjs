import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/**
 * A folder of tools in the user's cache, which is installed once for each set of pins.
 *
 * @param {string} name
 * @param {Uint8Array[]} pins
 * @param {(draft: string) => void} install fills a folder that is then moved into place
 */
export function installedOnce(name, pins, install) {
  const hash = createHash("sha256");
  for (const bytes of pins) hash.update(bytes);
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kindsmith");
  const folder = join(cache, `${name}-${hash.digest("hex").slice(0, 12)}`);
  if (existsSync(folder)) return folder;

  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    install(draft);
    // Another process may have finished first.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
