// Builds and checks our packages, and has kindsmith publish them. It takes --dry-run.
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { pythonWith } from "../python/environment.mjs";
import { build, fail, kindsmith } from "./steps.mjs";

build();
for (const pkgDir of [
  "tools/codegen",
  ...readdirSync("packages").map((name) => `packages/${name}`),
]) {
  if (JSON.parse(readFileSync(`${pkgDir}/package.json`, "utf8")).private) continue;
  const { messages, pkg } = await publint({ pkgDir, level: "error", pack: false });
  const faults = messages.map((message) => `${pkg.name}: ${formatMessage(message, pkg)}`);
  if (faults.length > 0) fail(faults.join("\n"));
}
if (process.env.TWINE_REPOSITORY_URL) {
  process.env.PATH = dirname(pythonWith("release")) + delimiter + process.env.PATH;
}
kindsmith("publish", ...process.argv.slice(2));
