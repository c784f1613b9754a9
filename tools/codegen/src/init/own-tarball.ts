import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@kindsmith/core/input-error";
import { ownFolder } from "@kindsmith/core/install-paths";
import { inTemporaryFolder } from "@kindsmith/core/sources/run-tool";

/**
 * This very command as a tarball. No public registry has it, so a repository that does not depend
 * on it yet carries a copy, which its workflows can install.
 */
export function ownTarball(): Promise<{ name: string; bytes: Uint8Array }> {
  return inTemporaryFolder(async (folder) => {
    try {
      execFileSync("npm", ["pack", "--ignore-scripts", "--loglevel=error"], {
        cwd: ownFolder(),
        // On Windows npm is a script for the shell, so no path may be among its arguments.
        env: { ...process.env, npm_config_pack_destination: folder },
        shell: process.platform === "win32",
        stdio: "pipe",
      });
    } catch (error) {
      const cause = (error as Error).message.replace(/\s+/g, " ");
      throw new InputError(
        `npm could not pack a copy of kindsmith (${cause}); install kindsmith in this folder first`,
      );
    }
    const name = readdirSync(folder)[0] as string;
    return { name, bytes: readFileSync(join(folder, name)) };
  });
}
