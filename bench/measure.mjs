import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "..");
export const corpus = process.env.KINDSMITH_CORPUS ?? resolve(root, "../shared/corpus");
export const bin = join(root, "tools/codegen/bin/kindsmith.js");

/** Inside bench/, so that programs in it find both the peers and our packages. */
export const work = join(import.meta.dirname, ".work");

export function write(path, content) {
  const file = join(work, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

export function remove(path) {
  rmSync(join(work, path), { recursive: true, force: true });
}

/**
 * Runs Node to its end, and gives the wall time in milliseconds, the peak memory and the output.
 * kindsmith starts with an empty cache, unless `keepCache` is set or the case names a cache of its own.
 */
export function node(args, { statuses = [0], keepCache = false } = {}) {
  if (!keepCache) remove("cache");
  const env = { KINDSMITH_CACHE: join(work, "cache"), ...process.env };
  const usage = join(work, "usage");
  const hook = write(
    "usage.cjs",
    `if (require("worker_threads").isMainThread) process.on("exit", () => require("fs").writeFileSync(${JSON.stringify(usage)}, String(process.resourceUsage().maxRSS)));`,
  );
  const options = { cwd: work, env, encoding: "utf8", maxBuffer: 2 ** 30 };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["-r", hook, ...args], options);
  const ms = performance.now() - start;
  if (!statuses.includes(status))
    throw new Error(`node ${args.join(" ")}: ${status}\n${stdout}${stderr}`);
  return { ms, megabytes: Number(readFileSync(usage, "utf8")) / 1024, stdout };
}

/**
 * Takes samples from each function in turn, so that drift in the machine falls on all alike, after
 * one round that is thrown away.
 */
export function sample(rounds, functions) {
  const samples = Object.fromEntries(Object.keys(functions).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries(functions)) {
      const value = measure();
      if (round > 0) samples[name].push(value);
    }
  }
  return samples;
}

export function quantile(values, fraction) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * fraction;
  return sorted[Math.floor(at)] + (sorted[Math.ceil(at)] - sorted[Math.floor(at)]) * (at % 1);
}

export const median = (values) => quantile(values, 0.5);
