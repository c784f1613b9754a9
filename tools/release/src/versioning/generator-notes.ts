import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ownFolder, ownVersion } from "@kindsmith/core/install-paths";
import semver from "semver";

/** A line of our changelog that tells of generated code starts with its targets, as in `**go:**`. */
const ABOUT_TARGETS = /^ *(?:- )?(?:\w+: )?\*\*([\w, -]+):\*\* (.+)$/gm;

/**
 * What a newer kindsmith changed in a package, as blocks of Markdown.
 *
 * @param since the version of kindsmith that made the package's last release
 */
export function generatorNotes(since: string, target: string | undefined): string[] {
  const version = ownVersion();
  if (!semver.gt(version, since)) return [];
  const changelog = readFileSync(join(ownFolder(), "CHANGELOG.md"), "utf8");
  const lines = changesToTarget(changelog, since, target).map((line) => `- ${line}`);
  const opening = `Generated with kindsmith ${version}`;
  return lines.length > 0 ? [`${opening}, which changes this:`, lines.join("\n")] : [`${opening}.`];
}

export function changesToTarget(changelog: string, since: string, target?: string): string[] {
  return changelog
    .split(/^## /m)
    .slice(1)
    .filter((release) => semver.gt(release.split(/\s/, 1)[0] as string, since))
    .flatMap((release) => [...release.matchAll(ABOUT_TARGETS)])
    .filter(([, targets = ""]) => targets.split(", ").includes(target ?? ""))
    .map(([, , text = ""]) => text);
}
