// Catalogues of JSON Schemas with a file for each kind and version, as kubeconform reads them.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../input-error.js";
import { displayUrl, isUrl, splitUrl } from "./io/address.js";
import { onFile, readBytes } from "./io/files.js";
import { parseJsonObject, readJsonObject } from "./io/json-file.js";
import type { Node } from "./io/node.js";

const LAYOUT = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";
const VARIABLE = /\{\{\s*\.(\w+)\s*\}\}/g;
const SCHEMA_FILE = /^[a-z0-9-]+_v\d\w*\.json$/;

/** The template of the files' places, if an argument names a catalogue and not CRDs. */
export function schemaLocationOf(argument: string): string | undefined {
  if (argument.search(VARIABLE) >= 0 && !existsSync(argument)) {
    fill(argument, "", "", "");
    return argument;
  }
  if (!isUrl(argument)) return holdsSchemas(argument) ? join(argument, LAYOUT) : undefined;
  const { plain, query } = splitUrl(argument);
  if (!plain.endsWith("/") || !/^https?:/i.test(plain)) return undefined;
  return argument.slice(0, argument.length - query.length) + LAYOUT + query;
}

function holdsSchemas(folder: string): boolean {
  const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
  const entriesIn = (path: string) =>
    isFolder(path) ? onFile(path, () => readdirSync(path, { withFileTypes: true })) : [];
  const groups = entriesIn(folder).filter((each) => !each.isFile() && each.name.indexOf(".") > 0);
  for (const { name: group } of groups) {
    const name = entriesIn(join(folder, group)).find((each) => SCHEMA_FILE.test(each.name))?.name;
    // A CRD may have such a name too.
    if (name) return !readJsonObject(join(folder, group, name)).get("kind").present;
  }
  return false;
}

function fill(location: string, group: string, version: string, kind: string): string {
  const values = new Map([
    ["Group", group],
    ["ResourceKind", kind],
    ["ResourceAPIVersion", version],
    ["KindSuffix", `-${group.split(".")[0]}-${version}`],
  ]);
  return location.replace(VARIABLE, (_, name) => {
    const value = values.get(name);
    if (value !== undefined) return value.toLowerCase();
    const cause = `a place of schemas cannot use .${name}, only .${[...values.keys()].join(", .")}`;
    throw new InputError(cause, { file: location });
  });
}

/** A custom kind's JSON Schema, from the first catalogue that has it. */
export async function findJsonSchema(
  locations: string[],
  apiVersion: string,
  kind: string,
): Promise<Node | undefined> {
  // These come from a manifest, and must not lead out of the catalogue.
  const [, group, version] = /^([a-z0-9-]+(?:\.[a-z0-9-]+)+)\/([a-z0-9-]+)$/.exec(apiVersion) ?? [];
  if (!group || !version || !/^[A-Z][A-Za-z0-9-]*$/.test(kind)) return undefined;
  for (const place of locations.map((each) => fill(each, group, version, kind))) {
    const bytes = isUrl(place)
      ? await downloadIfThere(place)
      : existsSync(place) && readBytes(place);
    if (bytes) return parseJsonObject(bytes, isUrl(place) ? displayUrl(place) : place);
  }
  return undefined;
}

async function downloadIfThere(url: string): Promise<Uint8Array | undefined> {
  const { download, NotFound } = await import("./io/http.js");
  return download(url).catch((error) => {
    if (error instanceof NotFound) return undefined;
    throw error;
  });
}
