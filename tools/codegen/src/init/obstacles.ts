import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { Node } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import type { GeneratedPackage } from "@kindsmith/targets/generate/generate";
import { isIgnored } from "./checkout.js";
import { ownDependency } from "./root-manifest.js";

/** What was there already, and stands in the way of the workflows. */
export function* obstacles(
  manifest: Node | undefined,
  scripts: Record<string, string>,
  kept: string[],
  patterns: string[],
): Iterable<string> {
  for (const [name, script] of Object.entries(scripts)) {
    if ((manifest?.get("scripts").get(name).text() ?? script) === script) continue;
    yield `kept your script "${name}"; the workflows expect it to run ${script}`;
  }
  const [name, specifier = ""] = ownDependency(manifest) ?? [];
  if (/^(git\+file:|(file:|link:)?(\.\.|\/|~\/))/.test(specifier)) {
    yield `${name} is installed from ${specifier}, which the workflows cannot reach; install a tarball that is in this repository, or a hosted git URL`;
  }
  const pnpm = "pnpm-workspace.yaml";
  const listed = kept.includes(pnpm) ? decodeText(readBytes(pnpm), pnpm) : undefined;
  const missing = patterns.filter((pattern) => listed?.includes(pattern) === false);
  if (missing.length > 0) yield `kept your ${pnpm}; add ${missing.join(" and ")} to its packages`;
}

/** The workflows need the new files committed, and one of them commits all that git sees. */
export async function ignoreFaults(files: string[], packages: GeneratedPackage[]) {
  const faults: string[] = [];
  if ((await isIgnored("node_modules/")) === false) {
    faults.push("add node_modules/ to your .gitignore, or the update workflow will commit it");
  }
  const built = packages.map(({ folder }) => join(relative(".", folder), "dist"));
  for (const path of [...files, ...built.filter((folder) => existsSync(folder))]) {
    if (await isIgnored(path))
      faults.push(`git ignores ${path}, but the workflows need it committed`);
  }
  return faults;
}
