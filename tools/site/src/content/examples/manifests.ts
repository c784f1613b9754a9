import type { Api, Json, Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { apiVersionOf } from "@kindsmith/core/model/query";
import { listFiles } from "@kindsmith/core/sources/io/files";
import { readText } from "@kindsmith/core/sources/io/text";
import type { Observer } from "@kindsmith/core/sources/observer";
import { readObjects } from "@kindsmith/manifests/library";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Edition } from "../site";
import { fromSchema } from "./from-schema";
import { yamlSnippet } from "./snippets";

export type Manifest = Record<string, Json>;

/** Says what is wrong with a manifest: nothing, if it is valid. */
export type Check = (manifest: Manifest) => string[];

/** The documents of a manifest's file that may have comments. */
const documentsBeside = new WeakMap<Manifest, string[]>();

/** The manifests in a file, or in a folder and those below it, read as kubectl reads them. */
export function readManifests(path: string): Manifest[] {
  return [...listFiles(path)].flatMap((file) => {
    const manifests = readObjects([file]) as Manifest[];
    const commented = readText(file)
      .split(/^---.*$/m)
      .filter((text) => text.includes("#"));
    for (const manifest of manifests) documentsBeside.set(manifest, commented);
    return manifests;
  });
}

export function checkOf({ validate }: Edition, kind: Kind): Check {
  return (manifest) =>
    validate(kind, manifest)
      .filter(({ severity }) => severity === "error")
      .map(({ path, message }) => (path ? `${path}: ${message}` : message));
}

/** Says why a kind of the newest version shows none of the examples that were written for it. */
export function warnOfRefusedExamples(newest: Edition, written: Manifest[], observer: Observer) {
  for (const kind of newest.api.kinds) {
    const problems = written
      .filter((each) => each.kind === kind.kind && each.apiVersion === apiVersionOf(kind))
      .map(checkOf(newest, kind));
    if (problems.length === 0 || problems.some((each) => each.length === 0)) continue;
    const subject = `${apiVersionOf(kind)} ${kind.kind}`;
    observer.onWarning?.(
      `no example of ${subject} is valid in ${newest.title}: ${problems[0]?.[0]}`,
    );
  }
}

/** Says that no page shows an example of one of the site's groups, because its kind is mistyped. */
export function warnOfUnknownKinds(editions: Edition[], written: Manifest[], observer: Observer) {
  const byGroup = groupBy(
    editions.flatMap(({ api }) => [...api.kinds, ...api.unserved]),
    ({ group }) => group,
  );
  for (const manifest of written) {
    const kinds = manifest.apiVersion && byGroup.get(groupOf(manifest));
    if (!kinds || kinds.some(({ kind }) => kind === manifest.kind)) continue;
    const subject = `an example of ${manifest.apiVersion} has the kind ${stringifyJson(manifest.kind)}`;
    observer.onWarning?.(`${subject}, which no version on the site has`);
  }
}

function groupOf(manifest: Manifest): string {
  return String(manifest.apiVersion).replace(/\/?[^/]*$/, "");
}

/**
 * The first written example that is valid for this version of the kind. Without one, a manifest
 * made from the schema, with whatever the validator still finds in it.
 */
export function chooseManifest(api: Api, kind: Kind, written: Manifest[], check: Check) {
  const apiVersion = apiVersionOf(kind);
  const chosen = written
    .filter((each) => each.kind === kind.kind && groupOf(each) === kind.group)
    .sort((a, b) => Number(b.apiVersion === apiVersion) - Number(a.apiVersion === apiVersion))
    .find((each) => check({ ...each, apiVersion }).length === 0);
  const { manifest, problems } = chosen
    ? { manifest: { ...chosen, apiVersion }, problems: [] }
    : fromSchema(api, kind, check);
  const texts = ((chosen && documentsBeside.get(chosen)) ?? []).map(
    (text) => `${text.trim().replace(/^(apiVersion: *)\S+/m, `$1${apiVersion}`)}\n`,
  );
  return { manifest, problems, yaml: yamlSnippet(manifest, texts) };
}
