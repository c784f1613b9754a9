import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ownFolder } from "@kindsmith/core/install-paths";
import { inTemporaryFolder, runTool } from "@kindsmith/core/sources/run-tool";

/**
 * This very command as a tarball. No public registry has it, so a repository that does not depend
 * on it yet carries a copy, which its workflows can install.
 */
export function ownTarball(): Promise<{ name: string; bytes: Uint8Array }> {
  return inTemporaryFolder(async (folder) => {
    const args = ["pack", "--ignore-scripts", "--loglevel=error", `--pack-destination=${folder}`];
    const failure = "cannot pack a copy of kindsmith, so install it in this folder first";
    await runTool("npm", args, { label: ".", failure, cwd: ownFolder() });
    const name = readdirSync(folder)[0] as string;
    return { name, bytes: readFileSync(join(folder, name)) };
  });
}
