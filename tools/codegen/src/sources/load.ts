import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
import { applyFixups } from "../fixups/index.js";
import { InputError } from "../input-error.js";
import type { Api } from "../ir/model.js";
import { isMinor } from "../ir/versions.js";
import { readCrds } from "./crds.js";
import { embeddedApi, newestMinor } from "./embedded.js";
import { Node } from "./node.js";
import { isOpenApi, readOpenApi } from "./openapi/read.js";
import { isSnapshot, readSnapshot } from "./snapshot.js";

export interface LoadOptions {
  /** The embedded minor whose `ObjectMeta` CRDs use. The newest by default. */
  kubernetes?: string;
}

/** Reads API arguments (an embedded minor, or files and folders) as one corrected API. */
export async function loadApi(sources: string[], options: LoadOptions = {}): Promise<Api> {
  const [first = ""] = sources;
  if (isMinor(first)) return embeddedApi(first);
  const documents = sources.flatMap(filesIn).flatMap(documentsIn);
  const snapshot = documents.find(isSnapshot);
  const openApi = documents.filter(isOpenApi);
  if (snapshot || openApi.length > 0) {
    const api = snapshot ? readSnapshot(snapshot) : readOpenApi(openApi);
    applyFixups(api);
    return api;
  }
  const crds = documents.filter(
    (node) => node.isObject && node.get("kind").value === "CustomResourceDefinition",
  );
  if (crds.length === 0) throw new InputError("no API found", { file: sources.join(", ") });
  return readCrds(crds, embeddedApi(options.kubernetes ?? newestMinor()));
}

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(ya?ml|json)$/.test(name))
    .sort()
    .map((name) => join(path, name));
}

function documentsIn(file: string): Node[] {
  const bytes = readFileSync(file);
  const text = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString();
  if (text.startsWith("{")) return [new Node(JSON.parse(text), { file })];
  return parseYamlDocuments(text).map(({ value, locate }) => new Node(value, { file, locate }));
}
