import { execFile } from "node:child_process";
import { join } from "node:path";
import { root, scratch } from "./paths.js";

/** Runs a program to its end. Options are those of `execFile`, and `input` for standard input. */
export function run(program, args, { input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(
      program,
      args,
      { maxBuffer: 2 ** 28, ...options },
      (error, stdout, stderr) =>
        resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Like `run`, but anything other than success is an error that shows the output. */
export async function mustRun(program, args, options) {
  const result = await run(program, args, options);
  if (result.status === 0) return result;
  throw new Error(
    `${program} ${args.join(" ")}: ${result.status}\n${result.stdout}${result.stderr}`,
  );
}

/** Runs a program of the repository's dependencies, which must succeed. */
export const tool = (name, args, options) =>
  mustRun(join(root, "node_modules/.bin", name), args, options);

const bin = join(root, "tools/codegen/bin/kindsmith.js");

/** Runs the built command. */
export const kindsmith = (args, options) => run(process.execPath, [bin, ...args], options);

export const mustKindsmith = (args, options) => mustRun(process.execPath, [bin, ...args], options);

/** Generates one target, and returns its package's folder. */
export async function generateTarget(target, args, out = scratch()) {
  await mustKindsmith(["generate", ...args, "--target", target, "--out", out]);
  return join(out, target);
}

/**
 * Compiles files under `strict`, without `skipLibCheck`, and returns the compiler's complaints: an
 * empty string when there are none. Later flags override the defaults.
 */
export async function typeErrors(cwd, files, flags = []) {
  const defaults = [
    "--strict",
    "--noEmit",
    "--target",
    "es2022",
    "--module",
    "nodenext",
    "--types",
    "node",
  ];
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout, stderr } = await run(process.execPath, [tsc, ...defaults, ...flags, ...files], {
    cwd,
  });
  return stdout + stderr;
}
