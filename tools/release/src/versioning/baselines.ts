import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "@kindsmith/core/input-error";
import type { Api, Field, TypeDef } from "@kindsmith/core/model/api";
import { checkFormatVersion } from "@kindsmith/core/sources/io/format-version";
import { Node } from "@kindsmith/core/sources/io/node";
import { replaceFile } from "@kindsmith/core/sources/io/replace-file";
import { parseJson, stringifyJson } from "@kindsmith/runtime/v1";
import type { Edition } from "@kindsmith/targets/kit/target";
import { digest, type Surface } from "../surface/graph.js";
import { readStoredSurface, storeSurface } from "../surface/stored-surface.js";

/** A package at its last release. */
export interface Baseline {
  release: string;
  /** A hash of its files. */
  content: string;
  /** By subpath, the hash under which each of its APIs is stored. */
  apis: Record<string, string>;
  surface: Surface;
  /** The releases that its APIs came from, such as `cert-manager v1.19.1`, if they had any. */
  upstream?: string[];
}

const MAX_BYTES = 2 ** 28;

export function baselineFile(root: string, name: string): string {
  return join(root, "baselines", `${fileNameOf(name)}.json.gz`);
}

/** `@acme/apis` as `acme+apis`, which no other package's name gives. */
export function fileNameOf(name: string): string {
  return name.replace(/^@/, "").replace(/[^\w.-]/g, "+");
}

export function readBaseline(root: string, name: string): Baseline | undefined {
  const file = baselineFile(root, name);
  if (!existsSync(file)) return undefined;
  const stored = read(file);
  const apis = stored.get("apis").entries();
  return {
    release: stored.get("release").string(),
    content: stored.get("content").string(),
    apis: Object.fromEntries(apis.map(([prefix, hash]) => [prefix, hash.string()])),
    surface: readStoredSurface(stored.get("surface")),
    upstream: stored.find("upstream")?.strings(),
  };
}

/** Stores a baseline, and the APIs that its notes will start from. */
export function writeBaseline(
  root: string,
  name: string,
  baseline: Omit<Baseline, "apis">,
  editions: Edition[],
): void {
  const apis = editions.map(({ prefix, api }) => {
    const outline = outlineOf(api);
    const hash = digest(stringifyJson(outline));
    write(apiFile(root, hash), { api: outline });
    return [prefix, hash];
  });
  write(baselineFile(root, name), {
    ...baseline,
    surface: storeSurface(baseline.surface),
    apis: Object.fromEntries(apis),
  });
}

/** Removes the stored APIs that no baseline needs, whether or not its package is there today. */
export function pruneApis(root: string): void {
  const baselines = join(root, "baselines");
  const used = (existsSync(baselines) ? readdirSync(baselines) : [])
    .filter((name) => name.endsWith(".json.gz"))
    .flatMap((name) => read(join(baselines, name)).get("apis").entries())
    .map(([, hash]) => hash.string());
  const folder = dirname(apiFile(root, ""));
  for (const file of existsSync(folder) ? readdirSync(folder) : []) {
    const hash = /^([0-9a-f]{16})\.json\.gz$/.exec(file)?.[1];
    if (hash && !used.includes(hash)) rmSync(join(folder, file));
  }
}

/** A stored API, with those of its descriptions that `current` still has. The rest stay hashes. */
export function readStoredApi(root: string, hash: string, current: Api): Api {
  const file = apiFile(root, hash);
  const api = read(file).get("api").object() as unknown as Api;
  if (digest(stringifyJson(api)) !== hash) throw damaged(file, "it does not match its name");
  const texts = new Map<string, string>();
  withDescriptions(current, (text) => {
    texts.set(digest(text, 8), text);
    return text;
  });
  return withDescriptions(api, (short) => texts.get(short) ?? short);
}

/** An API with hashes for its descriptions and without its operations: all that a diff needs. */
function outlineOf(api: Api): Api {
  return { ...withDescriptions(api, (text) => digest(text, 8)), operations: [], parameters: [] };
}

function withDescriptions(api: Api, replace: (text: string) => string): Api {
  const described = <T extends TypeDef | Field>(subject: T): T =>
    subject.description ? { ...subject, description: replace(subject.description) } : subject;
  const types = Object.values(api.types).map((type) => [
    type.id,
    { ...described(type), fields: type.fields.map(described) },
  ]);
  return { ...api, types: Object.fromEntries(types) };
}

function apiFile(root: string, hash: string): string {
  return join(root, "baselines/apis", `${fileNameOf(hash)}.json.gz`);
}

function read(file: string): Node {
  let value: unknown;
  try {
    value = parseJson(gunzipSync(readFileSync(file), { maxOutputLength: MAX_BYTES }).toString());
  } catch (error) {
    throw damaged(file, (error as Error).message);
  }
  const stored = new Node(value, { file });
  checkFormatVersion(stored);
  return stored;
}

function damaged(file: string, cause: string): InputError {
  return new InputError(`this baseline cannot be read (${cause}); restore it from git`, { file });
}

/** Leaves an equal file alone, as two versions of zlib may compress it differently. */
function write(file: string, value: object): void {
  const text = stringifyJson({ version: 1, ...value });
  if (existsSync(file) && stringifyJson(read(file).value) === text) return;
  replaceFile(file, gzipSync(text, { level: 9 }));
}
