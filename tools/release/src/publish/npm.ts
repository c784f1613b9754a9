import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { portablePath } from "@kindsmith/core/paths";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import semver from "semver";
import type { Destination, Release } from "./destination.js";
import { ask, failure } from "./program.js";

export const DEPENDENCY_SECTIONS = ["dependencies", "peerDependencies", "optionalDependencies"];

/** We read npm's errors, which `npm run --silent` would otherwise hide. */
const LOG_ERRORS = "--loglevel=error";

/** Status 409 alone does not say so: npmjs also answers that to a write that it failed to save. */
const HAS_VERSION = /EPUBLISHCONFLICT|cannot publish over|already (present|exists)/i;

/** Publishes with the user's npm, so that its registries, tokens and trusted publishing apply. */
export const toNpm: Destination = async (release) => {
  const { repository, workspace, copy } = release;
  const id = `${workspace.name}@${workspace.version}`;
  const known = { skipped: `The registry has ${id} already.` };
  if ((await versionsInRegistry(release)).includes(workspace.version)) return known;
  writeFileSync(join(copy, "package.json"), `${JSON.stringify(manifestOf(release), null, 2)}\n`);
  return {
    what: id,
    async send() {
      // A script could change the files after they were checked.
      const args = ["publish", copy, "--ignore-scripts", LOG_ERRORS, ...flagsOf(release)];
      const answer = await ask("npm", args, repository.root, true);
      if (answer.ok) return undefined;
      // Trusted publishing may write a restricted package but not read it, so this is how it learns.
      if (HAS_VERSION.test(answer.stderr)) return known.skipped;
      throw failure(`npm could not publish ${id}`, answer);
    },
  };
};

/** None for a package that the registry lacks, or does not show to this user. */
async function versionsInRegistry({
  repository,
  workspace: { name, manifest },
}: Release): Promise<string[]> {
  const registries = manifest
    .get("publishConfig")
    .entries()
    .filter(([key]) => /^(@.+:)?registry$/.test(key))
    .map(([key, url]) => `--${key}=${url.string()}`);
  const args = ["view", name, "versions", "--json", "--prefer-online", LOG_ERRORS, ...registries];
  const answer = await ask("npm", args, repository.root);
  if (answer.ok) return [JSON.parse(answer.stdout || "[]")].flat();
  if (/\bcode E40[134]\b/.test(answer.stderr)) return [];
  throw failure(`the registry did not say which versions of ${name} it has`, answer);
}

/** The access and the tag that changesets would give, where the manifest names none. */
function flagsOf({ repository, workspace: { name, version, manifest } }: Release): string[] {
  const own = manifest.get("publishConfig");
  const file = join(repository.root, ".changeset/config.json");
  const access = (existsSync(file) && readJsonObject(file).get("access").text()) || "restricted";
  const [stage] = semver.prerelease(version) ?? [];
  const tag = typeof stage === "number" ? "next" : stage;
  return [
    ...(name.startsWith("@") && !own.find("access") ? [`--access=${access}`] : []),
    ...(tag && !own.find("tag") ? [`--tag=${tag}`] : []),
  ];
}

/** The manifest as those who install the package can use it. */
function manifestOf({ repository, workspace: { folder, manifest } }: Release): object {
  const published = { ...manifest.object() };
  for (const section of DEPENDENCY_SECTIONS.filter((key) => manifest.find(key))) {
    const ranges = manifest
      .get(section)
      .entries()
      .map(([name, range]) => {
        const [, protocol, rest = ""] = /^(workspace|catalog):(.*)/.exec(range.string()) ?? [];
        if (!protocol) return [name, range.string()];
        const sibling = repository.workspaces.find((each) => each.name === name);
        if (protocol === "catalog" || !sibling) {
          return range.fail("npm could not install this; write a range of versions");
        }
        return [name, /^[*^~]?$/.test(rest) ? rest.replace("*", "") + sibling.version : rest];
      });
    published[section] = Object.fromEntries(ranges);
  }
  // npm checks a package's repository against the workflow that publishes it.
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: path } = process.env;
  if (server && path) {
    const directory = portablePath(repository.root, folder);
    published.repository ??= { type: "git", url: `git+${server}/${path}.git`, directory };
  }
  return published;
}
