// Runs scripts/api-from-go.
import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { embeddedMinors, isFromServer, minorNumber, readSnapshot } from "./files.mjs";

/**
 * What the Go types of one release say and OpenAPI does not. api-from-go/facts.go describes it.
 *
 * @typedef {object} Facts
 * @property {Record<string, string>} modules
 * @property {Record<string, { introduced?: number, deprecated?: number, removed?: number }>} lifecycles
 * @property {Record<string, string[]>} tags
 * @property {Record<string, string>} alwaysSent
 * @property {Record<string, { path: string, apiVersion?: string, types: Record<string, string> }>} spellings
 */

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "kindsmith/go-modules");

/**
 * @param {string[]} args
 * @param {string} [input]
 */
function go(args, input) {
  return execFileSync("go", args, {
    cwd: "scripts/api-from-go",
    input,
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: 256 * 2 ** 20,
  });
}

/**
 * A release as it is, and for a minor its newest release.
 *
 * @param {string} version such as `1.37` or `1.37.2`
 */
export function releaseOf(version) {
  if (version.split(".").length === 3) return version;
  const query = `k8s.io/api@v0.${minorNumber(version)}`;
  return go(["list", "-m", "-f", "{{.Version}}", query]).trim().replace("v0.", "1.");
}

/**
 * @param {string} release
 * @returns {Facts}
 */
export function factsOf(release) {
  return JSON.parse(go(["run", ".", "facts", CACHE, release]));
}

/**
 * @param {string} release
 * @returns {import("./files.mjs").Snapshot}
 */
export function snapshotFromModules(release) {
  const template = embeddedMinors().map(readSnapshot).findLast(isFromServer);
  console.error(`Making ${release} from its Go modules. The first time, this takes minutes.`);
  return JSON.parse(go(["run", ".", "snapshot", CACHE, release], JSON.stringify(template)));
}
