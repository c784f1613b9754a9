// The steps that the release commands share.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message, status = 1) {
  console.error(message);
  process.exit(status);
}

/** Refuses arguments, so that a flag such as --dry-run is never passed over in silence. */
export function takeNoArguments() {
  const [argument] = process.argv.slice(2);
  if (argument !== undefined) fail(`This command takes no arguments, not ${argument}.`, 2);
}

/**
 * Runs a program with its output shown. If it fails, so does this one.
 *
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit" });
  if (error) fail(`${program}: ${error.message}`, 2);
  if (status !== 0) process.exit(status ?? 1);
}

export const build = () => run("npm", ["run", "build:packages"]);

/** @param {string[]} args */
export const changesets = (...args) =>
  run(process.execPath, [
    createRequire(import.meta.url).resolve("@changesets/cli/bin.js"),
    ...args,
  ]);

/** @param {string[]} args */
export const kindsmith = (...args) =>
  run(process.execPath, ["tools/codegen/bin/kindsmith.js", ...args]);

export const pendingChangesets = () =>
  readdirSync(".changeset").filter((file) => file.endsWith(".md") && file !== "README.md");
