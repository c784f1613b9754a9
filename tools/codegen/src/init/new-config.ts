import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Config } from "@kindsmith/core/config/config";
import { CONFIG_FILE } from "@kindsmith/core/config/find";
import { readConfig } from "@kindsmith/core/config/load";
import { InputError } from "@kindsmith/core/input-error";
import { compact } from "@kindsmith/core/model/compact";
import { isMinor } from "@kindsmith/core/model/versions";
import { portablePath } from "@kindsmith/core/paths";
import { catalogEntryIn } from "@kindsmith/core/sources/arguments";
import { CATALOG } from "@kindsmith/core/sources/catalog/catalog";
import { newestVersion } from "@kindsmith/core/sources/catalog/newest";
import { splitUrl } from "@kindsmith/core/sources/io/address";
import { Node } from "@kindsmith/core/sources/io/node";
import type { OpenContext } from "@kindsmith/core/sources/opened";
import { checkEmbedded, newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import type { CatalogSource } from "@kindsmith/core/sources/source";

/** Folders whose names say nothing of the API in them. */
const GENERIC =
  /^(?:crds?|bases|config|manifests|charts?|deploy|default|standard|git|helm|kustomize|v?\d.*)$/;

export interface ConfigSettings {
  /** Such as `@acme`. */
  scope: string;
  /** The path of the config's JSON Schema, once kindsmith is installed. */
  schema: string;
  targets?: string[];
  kubernetes?: string;
  repository?: string;
}

/** A config with one package for each API argument, as it is written and as it is read. */
export async function newConfig(
  apis: string[],
  settings: ConfigSettings,
  context: OpenContext,
): Promise<{ value: object; config: Config }> {
  const packages = new Map<string, (string | CatalogSource)[]>();
  for (const api of apis) {
    const source = await sourceOf(api, context);
    const stem = typeof source === "string" ? nameOf(source) : source.catalog;
    let name = stem;
    // Each embedded minor has a subpath of its own, so they all fit in one package.
    for (let n = 2; packages.has(name) && !isMinor(api); n++) name = `${stem}-${n}`;
    packages.set(name, [...(packages.get(name) ?? []), source]);
  }
  const value = compact({
    $schema: settings.schema,
    version: 1,
    kubernetes: settings.kubernetes ?? newestMinor(),
    out: "packages",
    targets: settings.targets ?? ["models"],
    // Those who install these packages cannot get the @kindsmith ones from a public registry.
    standalone: true,
    repository: settings.repository,
    packages: [...packages].map(([name, sources]) => ({
      name: `${settings.scope}/${name}`,
      sources,
    })),
  });
  const root = new Node(value, { file: `the new ${CONFIG_FILE}` });
  checkEmbedded(value.kubernetes);
  return { value, config: readConfig(root, resolve(CONFIG_FILE)) };
}

async function sourceOf(api: string, context: OpenContext): Promise<string | CatalogSource> {
  if (api === "" || api === "-")
    throw new InputError("init takes no empty API, and no standard input");
  if (existsSync(api)) {
    return isAbsolute(api) ? portablePath(".", api) || "." : api;
  }
  checkHasNoSecret(api);
  if (CATALOG.has(api)) return { catalog: api, version: await newestVersion(api, context) };
  return catalogEntryIn(api) ?? api;
}

/** The parameters with which the usual hosts choose a file. Any other may be a token. */
const HARMLESS = /^(ref|ref_type|at|raw|inline|download|format|path|version|api-version)$/;

function checkHasNoSecret(api: string): void {
  if (!api.includes("://")) return;
  const { credentials, query } = splitUrl(api);
  const names = [...new URLSearchParams(query.replace(/#.*/s, "")).keys()];
  if (!credentials && names.every((name) => HARMLESS.test(name))) return;
  throw new InputError(
    `init would put this URL's ${credentials ? "user and password" : "query, which may hold a token,"} into ${CONFIG_FILE}, which you are to commit; download the file and name that, or run init without it and add a git or Helm source, which signs in as your git or helm does`,
    { file: api },
  );
}

/** The last telling word of a path or an address: `queue` for `charts/queue-2.1.0.tgz`. */
function nameOf(source: string): string {
  if (isMinor(source)) return "kubernetes";
  const words = source
    .replace(/^((kustomize:)?git:[^:]+:|(helm:)?\w+:\/\/[^/]*)|[?#].*/g, "")
    .split(/[/\\:]/)
    .map((part) => asNamePart(part.replace(/(\.(ya?ml|json|tar|t?gz))+$|[-@]v?\d+\.\d.*/g, "")));
  return words.findLast((word) => word && !GENERIC.test(word)) ?? "apis";
}

/** Text as npm allows it in a name. It may be empty. */
export function asNamePart(text: string): string {
  return (text.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");
}
