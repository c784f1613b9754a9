// What the scripts that build and serve the site share.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

export const workspace = join(import.meta.dirname, "..");

/** Marks a folder as a built site, and records the base path that it was built for. */
const MARKER = "kindsmith-site.json";

export const isSite = (folder) => existsSync(join(folder, MARKER));

export const baseOf = (folder) => JSON.parse(readFileSync(join(folder, MARKER), "utf8")).base;

export function writeMarker(folder, base) {
  writeFileSync(join(folder, MARKER), `${JSON.stringify({ version: 1, base })}\n`);
}

export function fail(message) {
  console.error(`site: ${message}`);
  process.exit(2);
}

/** The command line's `--name value` options, given their defaults. */
export function readOptions(defaults) {
  const options = Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  );
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    return fail(`${error.message}; the options are --${Object.keys(defaults).join(", --")}`);
  }
}
