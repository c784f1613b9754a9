import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import parse from "@changesets/parse";
import { InputError } from "@kindsmith/core/input-error";
import type { Transaction } from "@kindsmith/core/output/transaction";
import { onFile } from "@kindsmith/core/sources/io/files";
import { readJsonObject } from "@kindsmith/core/sources/io/json-file";
import { readText } from "@kindsmith/core/sources/io/text";
import { type Bump, highestBump } from "../diff/change.js";
import { fileNameOf } from "./baselines.js";
import type { Workspace } from "./repository.js";

export interface Changeset {
  file: string;
  bumps: Map<string, Bump>;
}

/** The Markdown files that changesets passes over. */
const NO_CHANGESET = /^(?:\.|(?:README|AGENTS|CLAUDE|GEMINI)\.md$)/i;

/**
 * The changesets that are waiting for a release. `@changesets/read` would do this too, but its
 * version for Node 20 fails on the `pre/` folder of changesets 3, and its errors name no file.
 */
export function readChangesets(root: string): Changeset[] {
  const used = usedByPrereleases(root);
  return markdownFilesIn(join(root, ".changeset"))
    .filter((file) => !used.inPlace.has(idOf(file)))
    .map((file) => ({ file, bumps: bumpsIn(file) }));
}

function bumpsIn(file: string): Map<string, Bump> {
  const text = readText(file);
  try {
    return new Map(parse(text).releases.map(({ name, type }) => [name, type]));
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(message.replace(/\s+/g, " "), { file, line: lineOfFault(message, text) });
  }
}

/** The parser's message has a place in the front matter, or else may name a package. */
function lineOfFault(message: string, text: string): number {
  const lineOf = (part: string) =>
    text.slice(0, Math.max(text.indexOf(part), 0)).split("\n").length;
  const [, inFrontMatter = 1] = /^YAML error: .* \((\d+):\d+\)$/m.exec(message) ?? [];
  const [, name] = /^.* for package "(.+)"\.$/m.exec(message) ?? [];
  const entry = name && text.split("\n").find((line) => line.split(/["':\s]/).includes(name));
  return entry ? lineOf(entry) : lineOf("---") + Number(inFrontMatter) - 1;
}

export function promisedFor(name: string, changesets: Changeset[]): Bump {
  return highestBump(changesets.map(({ bumps }) => bumps.get(name) ?? "none"));
}

/**
 * The one changeset of a package that this command writes, rewrites and removes. Pre mode keeps
 * used changesets for the stable release's notes, so each later one needs a name of its own.
 */
export function ownChangesetFile(root: string, { name, version }: Workspace): string {
  const { inPlace, moved } = usedByPrereleases(root);
  const id = `kindsmith.${fileNameOf(name)}`;
  const suffix = inPlace.has(id) || moved.has(id) ? `@${fileNameOf(version)}` : "";
  return join(root, ".changeset", `${id}${suffix}.md`);
}

/** Changesets 2 leaves a used changeset in place and lists it. Changesets 3 moves it to `pre/`. */
function usedByPrereleases(root: string): { inPlace: Set<string>; moved: Set<string> } {
  const state = join(root, ".changeset/pre.json");
  return {
    inPlace: new Set(existsSync(state) ? readJsonObject(state).get("changesets").strings() : []),
    moved: new Set(markdownFilesIn(join(root, ".changeset/pre")).map(idOf)),
  };
}

function markdownFilesIn(folder: string): string[] {
  return (existsSync(folder) ? onFile(folder, () => readdirSync(folder)) : [])
    .filter((name) => name.endsWith(".md") && !NO_CHANGESET.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function idOf(file: string): string {
  return basename(file, ".md");
}

/** @returns whether the file changed */
export function writeChangeset(
  transaction: Transaction,
  file: string,
  name: string,
  bump: Bump,
  notes: string,
): boolean {
  const content = `---\n${JSON.stringify(name)}: ${bump}\n---\n\n${notes}\n`;
  if (existsSync(file) && readText(file) === content) return false;
  transaction.write(file, content);
  return true;
}

/** @returns whether there was such a file */
export function removeChangeset(transaction: Transaction, file: string): boolean {
  const present = existsSync(file);
  if (present) transaction.remove(file);
  return present;
}
