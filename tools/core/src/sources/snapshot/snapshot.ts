import { gzipSync } from "node:zlib";
import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Api, Json } from "../../model/api.js";
import { apiVersionOf, typeOf } from "../../model/query.js";
import { withDefinitions } from "../crd/definition.js";
import { addCrds, resourceNames } from "../crd/read.js";
import { checkFormatVersion } from "../io/format-version.js";
import { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import { readOpenApi } from "../openapi/read.js";

const FORMAT = "kindsmith-snapshot";

/** What a cluster says about its API. */
export interface Snapshot {
  /** The answer to `/version`. */
  server: Json;
  /** The v2 document, or the v3 documents of a server that has no v2. */
  openapi: Json[];
  /** The resource list of each group version. */
  discovery: Record<string, Json>;
  /** The server's deprecation warnings, by `apiVersion` and kind: `v1/Endpoints`. */
  warnings: Record<string, string>;
  crds: Json[];
}

/** The bytes of a snapshot file: gzipped JSON with sorted keys and no time or host in it. */
export function writeSnapshot(snapshot: Snapshot): Uint8Array {
  const content = new Node(snapshot, { file: "snapshot" }).json() as object;
  const text = stringifyJson({ format: FORMAT, formatVersion: 1, ...content });
  const bytes = gzipSync(text, { level: 9 });
  // The header names the operating system that compressed it; 255 is "unknown".
  bytes[9] = 255;
  return bytes;
}

export function isSnapshot(document: Node): boolean {
  return document.isObject && document.get("format").value === FORMAT;
}

/** The CRDs that a snapshot holds. */
export function crdsOfSnapshot(snapshot: Node): Node[] {
  checkFormatVersion(snapshot, "formatVersion");
  return snapshot.get("crds").items();
}

/** Reads a snapshot's built-in kinds and its CRDs, with `moreCrds` beside them. */
export function readSnapshot(snapshot: Node, moreCrds: Node[] = [], observer: Observer = {}): Api {
  const crds = [...crdsOfSnapshot(snapshot), ...moreCrds];
  const documents = snapshot.get("openapi").items();
  if (documents.length === 0) snapshot.get("openapi").expected("an OpenAPI document");
  const builtIn = readOpenApi(documents, resourceNames(crds), observer);
  builtIn.kubernetes = servedMinor(snapshot.get("server"));
  observer.onServerVersion?.(snapshot.get("server").get("gitVersion").string());
  applyDiscovery(builtIn, snapshot);
  return withDefinitions(addCrds(builtIn, crds), ({ conversion: _unknown, ...rest }) => rest);
}

/** A server may emulate an earlier minor than that of its binary, and then serves that one's API. */
function servedMinor(version: Node): string | undefined {
  const emulated = `v${version.get("emulationMajor").value}.${version.get("emulationMinor").value}`;
  const minorIn = (text: string) => /^v(1\.\d+)/.exec(text)?.[1];
  return minorIn(emulated) ?? minorIn(version.get("gitVersion").string());
}

/** Discovery has the last word on verbs, and only the server's warnings know all deprecations. */
function applyDiscovery(api: Api, snapshot: Node): void {
  for (const kind of api.kinds) {
    const apiVersion = apiVersionOf(kind);
    const entries = snapshot.get("discovery").get(apiVersion).get("resources").items();
    const entry = entries.find((e) => e.get("name").value === kind.resource?.plural);
    if (entry && kind.resource) kind.resource.verbs = entry.get("verbs").strings().sort();
    const stored = snapshot.get("warnings").get(`${apiVersion}/${kind.kind}`).text();
    // A snapshot from kindsmith 1.0 may hold several headers of one answer, joined.
    const warning = stored?.split('", 299 - "').find((text) => /deprecated/.test(text)) ?? stored;
    if (!warning) continue;
    for (const each of api.kinds.filter(({ type }) => type === kind.type || type === kind.list)) {
      each.deprecated = warning;
      typeOf(api, each.type).deprecated = warning;
    }
  }
}
