// Builds the workspace package in the current folder from the repository's embedded minors.
import { readFileSync } from "node:fs";
import { loadConfig } from "@kindsmith/core/config/load";
import { InputError } from "@kindsmith/core/input-error";
import { isMinor } from "@kindsmith/core/model/versions";
import { writePackages } from "@kindsmith/core/output/package-folder";
import { runProgram } from "@kindsmith/core/run-program";
import { isTargetName, TARGETS } from "../built-in.js";
import { editionOf } from "../generate/editions.js";
import { toolkit } from "../generate/toolkit.js";

void runProgram(async () => {
  const [targetName = ""] = process.argv.slice(2);
  if (!isTargetName(targetName)) throw new InputError(`${targetName} is no target`);
  const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
  const minors = (loadConfig()?.sources ?? []).filter(
    (source): source is string => typeof source === "string" && isMinor(source),
  );
  const apis = minors.map(editionOf);
  const target = await TARGETS[targetName]();
  const plan = { name, version, apis, standalone: false, toolkit, options: {} };
  const files = await target.emit(plan);
  await writePackages([{ folder: ".", files, sweep: "dist" }]);
  process.stderr.write(`${name}: ${files.length} files for Kubernetes ${minors.join(", ")}\n`);
  return 0;
});
