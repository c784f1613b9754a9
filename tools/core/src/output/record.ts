import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../model/api.js";
import { sha256 } from "../sha256.js";
import { RECORD_FILE } from "../sources/io/files.js";
import { checkFormatVersion } from "../sources/io/format-version.js";
import { readJsonObject } from "../sources/io/json-file.js";
import type { Node } from "../sources/io/node.js";
import { GENERATED_NOTICE, jsonFile, type OutputFile } from "./output-file.js";

export const MANIFEST = "package.json";

const BY_NOTICE = "notice";

/** What the generator last wrote into a folder. */
export interface OutputRecord {
  /** By path, how to know the file again: by its notice, or else by its checksum. */
  files: Map<string, string>;
  /** The generated `package.json`, without what the user changed. */
  manifest?: Json;
}

export function hasNotice(content: string): boolean {
  return content.slice(0, 1000).includes(GENERATED_NOTICE);
}

/** A text as it is compared: with plain line ends, and only the characters that UTF-8 can hold. */
export function asRead(content: string): string {
  return content.replaceAll("\r\n", "\n").replace(/\p{Cs}/gu, "\ufffd");
}

export function checksumOf(content: string): string {
  return sha256(asRead(content)).slice(0, 32);
}

/** The record of the given files. An edit inside a file with a notice does not change it. */
export function recordFile(files: OutputFile[]): OutputFile {
  const manifest = files.find(({ path }) => path === MANIFEST);
  const marks = files
    .filter((file) => file !== manifest)
    .map(({ path, content }) => [path, hasNotice(content) ? BY_NOTICE : checksumOf(content)])
    .sort(([a = ""], [b = ""]) => (a < b ? -1 : 1));
  return jsonFile(RECORD_FILE, {
    notice: GENERATED_NOTICE,
    version: 1,
    manifest: manifest && { ...JSON.parse(manifest.content), version: undefined },
    files: Object.fromEntries(marks),
  });
}

export function readRecord(folder: string): OutputRecord {
  const record = readJsonIn(folder, RECORD_FILE);
  if (!record) return { files: new Map() };
  checkFormatVersion(record);
  const marks = record.get("files").entries();
  return {
    files: new Map(marks.map(([path, mark]) => [path, mark.string()])),
    manifest: record.get("manifest").value as Json | undefined,
  };
}

/** The object in one of a package's JSON files, if the file is there. */
export function readJsonIn(folder: string, name: string): Node | undefined {
  const file = join(folder, name);
  return existsSync(file) ? readJsonObject(file) : undefined;
}
