// npm run bench [-- GROUP…]
// Measures each budget beside its peer and prints a Markdown table. docs/performance.md has the method.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { corpus, remove, root } from "./measure.mjs";
import { formatRow, HEADER } from "./report.mjs";

const GROUPS = [
  "imports",
  "sizes",
  "compiler",
  "codec",
  "client",
  "pydantic",
  "start-up",
  "generate",
  "provider",
  "validate",
  "validate-again",
  "scale",
  "diff-growth",
  "impact",
  "validate-growth",
  "site",
  "build",
];
const NEED_CORPUS = [
  "pydantic",
  "generate",
  "provider",
  "validate",
  "validate-again",
  "scale",
  "site",
];

const groups = process.argv.length > 2 ? process.argv.slice(2) : GROUPS;
if (!groups.every((group) => GROUPS.includes(group))) {
  console.error(`Usage: npm run bench [-- GROUP…], where a group is ${GROUPS.join(", ")}`);
  process.exit(2);
}

// A cache that the user has filled must not speed up a run.
delete process.env.KINDSMITH_CACHE;

const quietly = { stdio: ["ignore", "ignore", "inherit"] };
if (!existsSync(join(import.meta.dirname, "node_modules"))) {
  execSync("npm ci --workspaces=false --loglevel=error", { ...quietly, cwd: import.meta.dirname });
}
execSync("npm run build:packages", { ...quietly, cwd: root });

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, ${memory} GB\n`,
);
console.log(HEADER);
for (const group of groups) {
  if (NEED_CORPUS.includes(group) && !existsSync(corpus)) {
    console.error(`Skipping ${group}: it needs the corpus; set KINDSMITH_CORPUS to its folder.`);
    continue;
  }
  const { rows } = await import(`./cases/${group}.mjs`);
  for await (const row of rows()) console.log(formatRow(row));
  remove("");
}
