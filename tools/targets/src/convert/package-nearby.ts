import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { MANIFEST, readJsonIn } from "@kindsmith/core/output/record";
import { onFile, RECORD_FILE } from "@kindsmith/core/sources/io/files";
import { impliedOptions, nameAmongOthers } from "../generate/requests.js";

/**
 * The package that `generate --name NAME` wrote for a target. What it is called depends on the
 * targets beside it, which without a config only the output shows. So this looks in each folder of
 * the working directory, and among the installed packages. If it is in neither, it is called `name`.
 */
export async function packageNearby(name: string, target: string) {
  // The name that `generate` printed serves as well as the one that it was given.
  const given = name.endsWith(`-${target}`) ? name.slice(0, -target.length - 1) : name;
  const amongOthers = nameAmongOthers(given, target);
  const generated = [".", ...namesIn(".")].map((out) => join(out, target)).filter(isGenerated);
  const found = [name, amongOthers].flatMap((wanted) =>
    [...generated, join("node_modules", wanted)]
      .filter((folder) => readJsonIn(folder, MANIFEST)?.get("name").text() === wanted)
      .map((folder) => ({ name: wanted, folder })),
  )[0];
  if (found?.name !== amongOthers) return { name, options: {} };
  const out = dirname(found.folder);
  const targets = namesIn(out).filter((each) => isGenerated(join(out, each)));
  return { name: amongOthers, options: await impliedOptions({ name: given, targets }) };
}

const namesIn = (folder: string) => onFile(folder, () => readdirSync(folder)).sort();

const isGenerated = (folder: string) => existsSync(join(folder, RECORD_FILE));
