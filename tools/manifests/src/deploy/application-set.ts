import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { isObject } from "@kindsmith/runtime/internal";
import picomatch from "picomatch";
import { listAt, mapAt, textAt, valueAt } from "../objects.js";
import type { WorkTree } from "../repository/work-tree.js";
import { textsIn } from "./inventory.js";
import { Item } from "./item.js";
import { ownRoot } from "./location.js";

/** The values for one Application, by the text between `{{` and `}}` that stands for each. */
type Parameters = Map<string, string>;

/**
 * The Applications that an ApplicationSet makes from lists and from this repository's folders.
 * Undefined for any other object, and for a set that needs a cluster, a plugin or a template engine.
 */
export function applicationsOf(set: Item, tree: WorkTree): Item[] | undefined {
  if (set.type !== "ApplicationSet.argoproj.io" || valueAt(set.spec, "templatePatch"))
    return undefined;
  const lists = listAt(set.spec, "generators").map((each) => parametersOf(each, set, tree));
  if (lists.length === 0 || lists.includes(undefined)) return undefined;
  const template = mapAt(set.written.node.value, "spec", "template");
  const sources = [valueAt(template, "spec", "source"), ...listAt(template, "spec", "sources")];
  if (sources.some((source) => valueAt(source, "plugin"))) return undefined;

  const type = { apiVersion: set.written.apiVersion, kind: "Application" };
  const values = (lists.flat() as Parameters[]).map((parameters) => {
    const name = filled(textAt(template, "metadata", "name"), parameters);
    const metadata = { name, namespace: set.namespace };
    return { ...type, metadata, spec: filled(template.spec, parameters) };
  });
  if (textsIn(values).some((text) => text.includes("{{"))) return undefined;
  const file = { ...set.file, sourceMapOf: undefined };
  return values.map(
    (value) => new Item({ ...type, node: set.part(value, "spec", "template"), at: [] }, file),
  );
}

function parametersOf(generator: unknown, set: Item, tree: WorkTree): Parameters[] | undefined {
  const hasOnly = (value: unknown, ...keys: string[]) =>
    Object.keys(mapAt(value)).every((key) => keys.includes(key));
  const isGo = valueAt(set.spec, "goTemplate") === true;
  const [list, git] = [valueAt(generator, "list"), valueAt(generator, "git")];
  if (!hasOnly(generator, "list", "git")) return undefined;
  if (list && hasOnly(list, "elements"))
    return listAt(list, "elements").map((each) => new Map(entriesOf(each, isGo ? "." : "")));
  if (!git || !hasOnly(git, "repoURL", "revision", "directories", "requeueAfterSeconds"))
    return undefined;

  const address = { url: textAt(git, "repoURL"), ref: textAt(git, "revision"), isFetchable: true };
  const globs = (isExcluded: boolean) =>
    listAt(git, "directories")
      .filter((each) => (valueAt(each, "exclude") === true) === isExcluded)
      .map((each) => textAt(each, "path"));
  const paths = new Set<string>();
  for (const glob of globs(false)) {
    const root = ownRoot(address, picomatch.scan(glob).base, set, { tree });
    if (!root) return undefined;
    for (const path of foldersMatching(glob, root)) paths.add(path);
  }
  const isExcluded = (path: string) => globs(true).some((glob) => matches(path, glob));
  return [...paths].filter((path) => !isExcluded(path)).map((path) => folderParameters(path, isGo));
}

function entriesOf(element: unknown, prefix: string): [string, string][] {
  return Object.entries(mapAt(element)).flatMap(([key, value]): [string, string][] => {
    if (isObject(value)) return entriesOf(value, `${prefix}${key}.`);
    return value === null || Array.isArray(value) ? [] : [[prefix + key, String(value)]];
  });
}

/** As in Go's `path.Match`, where no star passes a slash. */
const matches = (path: string, glob: string) =>
  glob !== "" && picomatch.isMatch(path, glob, { noglobstar: true, nobrace: true, noext: true });

/** Only names that a folder lists are followed, so neither `..` nor a link leads out of the root. */
function foldersMatching(glob: string, root: string): string[] {
  let paths = [""];
  for (const step of glob.split("/")) {
    paths = paths.flatMap((path) =>
      readdirSync(join(root, path), { withFileTypes: true })
        .filter((entry) => entry.isDirectory() && matches(entry.name, step))
        .map(({ name }) => posix.join(path, name)),
    );
  }
  return paths.sort();
}

function folderParameters(path: string, isGo: boolean): Parameters {
  const name = posix.basename(path);
  const normalized = name.toLowerCase().replace(/[^-a-z0-9.]/g, "-");
  const prefix = isGo ? ".path" : "path";
  return new Map([
    [isGo ? ".path.path" : "path", path],
    [`${prefix}.basename`, name],
    [`${prefix}.basenameNormalized`, normalized.replace(/^[-.]+|[-.]+$/g, "")],
    ...path
      .split("/")
      .map((step, at) => [isGo ? `index .path.segments ${at}` : `path[${at}]`, step] as const),
  ]);
}

/** A parameter that is not known keeps its braces. */
function filled(value: unknown, parameters: Parameters): unknown {
  if (typeof value === "string")
    return value.replace(/\{\{([^{}]*)\}\}/g, (all, name) => parameters.get(name.trim()) ?? all);
  if (Array.isArray(value)) return value.map((each) => filled(each, parameters));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map((entry) => entry.map((each) => filled(each, parameters))),
  );
}
