import { existsSync, lstatSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Config } from "@kindsmith/core/config/config";
import { CONFIG_FILE } from "@kindsmith/core/config/find";
import { loadConfig } from "@kindsmith/core/config/load";
import { InputError } from "@kindsmith/core/input-error";
import { MANIFEST } from "@kindsmith/core/output/record";
import { type Transaction, transact } from "@kindsmith/core/output/transaction";
import { onFile, readBytes } from "@kindsmith/core/sources/io/files";
import { parseJsonObject } from "@kindsmith/core/sources/io/json-file";
import type { Node } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";
import { type GeneratedPackage, writePlanned } from "@kindsmith/targets/generate/generate";
import { planPackages } from "@kindsmith/targets/generate/plan";
import { loadTargets } from "@kindsmith/targets/load";
import semver from "semver";
import { readCheckout } from "./checkout.js";
import { asNamePart, newConfig } from "./new-config.js";
import { ignoreFaults, obstacles } from "./obstacles.js";
import { ownTarball } from "./own-tarball.js";
import { packageManagerHere } from "./package-manager.js";
import { asJson, repositoryFiles, workspacePatterns } from "./repository-files.js";
import { completed, dependencyOn, ownDependency, scriptsFor } from "./root-manifest.js";

/** The newest changesets that runs on Node 20. */
const CHANGESETS = "^2.31.0";

export interface InitOptions extends Observer {
  scope?: string;
  targets?: string[];
  kubernetes?: string;
  repository?: string;
  isPublic?: boolean;
}

export interface InitResult {
  /** `completed` is for a `package.json` that was there, and gained what it lacked. */
  files: { path: string; outcome: "written" | "kept" | "completed" }[];
  packages: GeneratedPackage[];
  config: Config;
  manager: string;
}

/**
 * Makes the current folder a repository that releases a package for each API. It writes nothing
 * unless every API can be read, and keeps each file that is there.
 */
export async function initRepository(apis: string[], options: InitOptions): Promise<InitResult> {
  const manifestBytes = existsSync(MANIFEST) ? readBytes(MANIFEST) : undefined;
  const manifest = manifestBytes && parseJsonObject(manifestBytes, MANIFEST);
  const manager = packageManagerHere(manifest);
  const checkout = await readCheckout();
  const scope = scopeOf(options.scope, manifest);
  const own = ownDependency(manifest);
  const lock = new Lock(resolve(CONFIG_FILE));
  const files = new Map<string, string | Uint8Array>();

  let config = existsSync(CONFIG_FILE) ? loadConfig(CONFIG_FILE) : undefined;
  if (config && (apis.length > 0 || options.targets || options.kubernetes || options.repository)) {
    throw new InputError(
      "init overwrites nothing, so make these settings in this file, or run kindsmith add",
      { file: CONFIG_FILE },
    );
  }
  if (!config) {
    const folder = own?.[0] === "kindsmith" ? "kindsmith/tools/codegen" : "@kindsmith/codegen";
    const schema = `./node_modules/${folder}/dist/config.schema.json`;
    const repository = options.repository ?? checkout.repository;
    const made = await newConfig(
      apis,
      { ...options, scope, schema, repository },
      { ...options, lock },
    );
    files.set(CONFIG_FILE, asJson(made.value));
    config = made.config;
  }
  // Even with no API to generate yet, a wrong target must not get into the config.
  if (options.targets) await loadTargets(options.targets, config.file);
  const { onProgress, onWarning } = options;
  const planned =
    apis.length > 0 ? await planPackages({ ...config, onProgress, onWarning }, lock) : [];

  const devDependencies: Record<string, string> = { "@changesets/cli": CHANGESETS };
  if (!own) {
    onProgress?.("Packing kindsmith");
    const { name, bytes } = await ownTarball();
    // Go takes a folder called vendor for its own, and then refuses to build the module.
    const path = `${existsSync("go.mod") || existsSync("go.work") ? "third_party" : "vendor"}/${name}`;
    files.set(path, bytes);
    devDependencies["@kindsmith/codegen"] = `file:${path}`;
  }
  const changesets = dependencyOn(manifest, "@changesets/cli") ?? CHANGESETS;
  const changesetsMajor = semver.coerce(changesets)?.major ?? 3;
  const patterns = workspacePatterns(config);
  const branch = checkout.branch ?? "main";
  const settings = {
    scope,
    repository: config.repository ?? checkout.repository,
    manager,
    branch,
    changesetsMajor,
    isPublic: !!options.isPublic,
  };
  for (const [path, text] of Object.entries(repositoryFiles(settings, patterns)))
    files.set(path, text);

  const scripts = scriptsFor(manager);
  const workspaces = manager.name === "pnpm" ? [] : patterns;
  const wanted = completed(manifest, {
    name: `${scope}/repository`,
    workspaces,
    scripts,
    devDependencies,
  });
  if (!manifest) files.set(MANIFEST, asJson(wanted));
  const outcomes: InitResult["files"] = [...files.keys()].map((path) => ({
    path,
    outcome: isThere(path) ? "kept" : "written",
  }));
  const kept = outcomes.filter(({ outcome }) => outcome === "kept").map(({ path }) => path);
  for (const path of kept) files.delete(path);

  const { packages } = await transact(async (transaction) => {
    const result = await writePlanned(planned, options, transaction);
    lock.save(false, transaction);
    if (manifestBytes) {
      outcomes.unshift({ path: MANIFEST, outcome: complete(manifestBytes, wanted, transaction) });
    }
    // The config was listed first and goes last, so that a run that is killed can be repeated.
    for (const [path, content] of [...files].reverse()) transaction.edit(path, undefined, content);
    return result;
  });
  for (const warning of obstacles(manifest, scripts, kept, patterns)) onWarning?.(warning);
  for (const warning of await ignoreFaults([...files.keys()], packages)) onWarning?.(warning);
  return { files: outcomes, packages, config, manager: manager.name };
}

function scopeOf(given: string | undefined, manifest: Node | undefined): string {
  const named = /^@([^/]+)\//.exec(manifest?.get("name").text() ?? "")?.[1];
  const scope = given?.replace(/^@/, "") ?? named ?? asNamePart(basename(resolve()));
  if (/^[a-z0-9][a-z0-9._-]*$/.test(scope)) return `@${scope}`;
  throw new InputError("--scope takes lower-case letters, digits and hyphens, such as @acme");
}

/** A broken link is there too. */
function isThere(path: string): boolean {
  return !!onFile(path, () => lstatSync(path, { throwIfNoEntry: false }));
}

function complete(before: Uint8Array, wanted: object, transaction: Transaction) {
  const text = decodeText(before, MANIFEST);
  if (isDeepStrictEqual(JSON.parse(text), wanted)) return "kept";
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? 2;
  transaction.edit(MANIFEST, before, `${JSON.stringify(wanted, null, indent)}\n`);
  return "completed";
}
