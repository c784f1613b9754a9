import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../model/api.js";
import { RECORD_FILE } from "../sources/io/files.js";
import { checkFormatVersion } from "../sources/io/format-version.js";
import { readJsonObject } from "../sources/io/json-file.js";
import type { Node } from "../sources/io/node.js";
import { GENERATED_NOTICE, jsonFile, type OutputFile } from "./output-file.js";
import { checksumOf } from "./owned-folder.js";

export const MANIFEST = "package.json";

const BY_NOTICE = "notice";

/** What the generator last wrote into a folder. */
export interface OutputRecord {
  /** By path, how to know the file again: by its notice, or else by its checksum. */
  files: Map<string, string>;
  /** The generated `package.json`, without what the user changed. */
  manifest?: Json;
}

export function hasNotice(content: Buffer): boolean {
  return content.toString("utf8", 0, 4000).slice(0, 1000).includes(GENERATED_NOTICE);
}

/** How the record knows a file again. An edit inside a file with a notice does not change it. */
export function markOf(content: Buffer): string {
  return hasNotice(content) ? BY_NOTICE : checksumOf(content);
}

export function recordFile({ files, manifest }: OutputRecord): OutputFile {
  return jsonFile(RECORD_FILE, {
    notice: GENERATED_NOTICE,
    version: 1,
    manifest,
    files: Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1))),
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

/** The version of the package that is in a folder. One that is not there yet is unreleased. */
export function versionIn(folder: string): string {
  return readJsonIn(folder, MANIFEST)?.get("version").text() ?? "0.0.0";
}
