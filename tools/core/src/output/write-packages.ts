import { join } from "node:path";
import { InputError } from "../input-error.js";
import { withSignalsHeld } from "../sources/io/signals.js";
import { type FileChange, type PackageOutput, pendingChangesOf } from "./pending-changes.js";
import { clearLeftovers, Staging } from "./staging.js";

/**
 * Brings packages' folders up to date: all of them, or on any failure none. It overwrites and
 * removes only files that the generator wrote.
 *
 * @returns for each package, the files that changed
 */
export async function writePackages(packages: PackageOutput[]): Promise<FileChange[][]> {
  const allPending = packages.map(pendingChangesOf);
  for (const { folder, conflicts } of allPending) {
    const [first, ...more] = conflicts;
    if (first === undefined) continue;
    const others = more.length > 0 ? `, nor ${more.length} more such files` : "";
    throw new InputError(
      `kindsmith did not write this file as it is now, and will not overwrite it${others}; move it away, or choose another --out`,
      { file: join(folder, first) },
    );
  }
  for (const { folder } of allPending) clearLeftovers(folder);

  const stagings = allPending
    .filter(({ changes }) => changes.length > 0)
    .map((s) => new Staging(s));
  await withSignalsHeld(async (interrupted) => {
    try {
      for (const staging of stagings) staging.prepare();
      if (await interrupted()) throw new InputError("interrupted; nothing was changed");
      for (const staging of stagings) staging.commit();
    } catch (error) {
      for (const staging of stagings.toReversed()) staging.revert();
      throw error;
    }
    for (const staging of stagings) staging.clean();
  });
  return allPending.map(({ changes }) => changes);
}
