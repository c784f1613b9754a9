import { join } from "node:path";
import { InputError } from "../input-error.js";
import { withSignalsHeld } from "./output/signals.js";
import { clearLeftovers, Staging } from "./output/staging.js";
import { type FileChange, type PackageOutput, surveyPackage } from "./output/survey.js";

/**
 * Brings packages' folders up to date: all of them, or on any failure none. It overwrites and
 * removes only files that the generator wrote.
 *
 * @returns for each package, the files that changed
 */
export async function writePackages(packages: PackageOutput[]): Promise<FileChange[][]> {
  const surveys = packages.map(surveyPackage);
  for (const { folder, conflicts } of surveys) {
    const [first, ...more] = conflicts;
    if (first === undefined) continue;
    const others = more.length > 0 ? `, nor ${more.length} more such files` : "";
    throw new InputError(
      `kindsmith did not write this file as it is now, and will not overwrite it${others}; move it away, or choose another --out`,
      { file: join(folder, first) },
    );
  }
  for (const { folder } of surveys) clearLeftovers(folder);

  const stagings = surveys.filter(({ changes }) => changes.length > 0).map((s) => new Staging(s));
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
  return surveys.map(({ changes }) => changes);
}
