import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type Api,
  apiVersionOf,
  InputError,
  type Json,
  type Kind,
  typeOf,
} from "@kindsmith/codegen";
import { parseYaml, YamlError } from "@kindsmith/runtime/yaml";
import { type FieldPath, skeleton } from "./skeleton";

export type Manifest = Record<string, Json>;

/** Says what is wrong with a manifest: nothing, if it is valid. */
export type Check = (manifest: Manifest) => string[];

const MAX_ADDED_FIELDS = 4;
const MAX_TRIED_FIELDS = 60;

/** The manifests in a folder's YAML files, read as kubectl reads them. */
export function readManifests(folder: string): Manifest[] {
  return readdirSync(folder)
    .filter((name) => /\.ya?ml$/.test(name))
    .sort()
    .flatMap((name) => objectsIn(join(folder, name)) as Manifest[])
    .filter((manifest) => typeof manifest?.apiVersion === "string");
}

function objectsIn(file: string): unknown[] {
  try {
    return parseYaml(readFileSync(file, "utf8"));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    throw new InputError(error.reason, { file, line: error.line, column: error.column });
  }
}

/**
 * The first written example that is valid for this version of the kind. Without one, a manifest
 * made from the schema, with whatever the validator still finds in it.
 */
export function chooseManifest(api: Api, kind: Kind, written: Manifest[], check: Check) {
  const apiVersion = apiVersionOf(kind);
  const groupOf = (manifest: Manifest) => String(manifest.apiVersion).replace(/\/?[^/]*$/, "");
  const manifest = written
    .filter((each) => each.kind === kind.kind && groupOf(each) === kind.group)
    .sort((a, b) => Number(b.apiVersion === apiVersion) - Number(a.apiVersion === apiVersion))
    .map((each) => ({ ...each, apiVersion }))
    .find((each) => check(each).length === 0);
  return manifest ? { manifest, problems: [] } : fromSchema(api, kind, check);
}

function fromSchema(api: Api, kind: Kind, check: Check) {
  const attempt = (extra: FieldPath[]) => {
    const { value, optional } = skeleton(api, typeOf(api, kind.type), new Set(extra));
    const head = { apiVersion: apiVersionOf(kind), kind: kind.kind, metadata: { name: "example" } };
    const manifest: Manifest = { ...head, ...value, ...head };
    const next = optional.filter((path) => !/^(apiVersion|kind|metadata|status)(\.|$)/.test(path));
    return { manifest, problems: check(manifest), extra, next: next.slice(0, MAX_TRIED_FIELDS) };
  };
  let best = attempt(["spec"]);
  // Rules often ask for one of several optional fields, and an empty spec shows nothing.
  for (let round = 0; round < MAX_ADDED_FIELDS; round++) {
    const empty = JSON.stringify(best.manifest.spec) === "{}";
    if (best.problems.length === 0 && !empty) break;
    const { extra, problems } = best;
    const better = best.next
      .map((path) => attempt([...extra, path]))
      .find((each) => each.problems.length < Math.max(problems.length, empty ? 1 : 0));
    if (!better) break;
    best = better;
  }
  return { manifest: best.manifest, problems: best.problems };
}
