import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { cacheFolder, writeCacheFile } from "../../cache.js";
import { sha256 } from "../../sha256.js";

/** What could not be written, as on a read-only disk. It lasts for this run. */
const unwritten = new Map<string, Uint8Array>();

export function checksumOf(content: Uint8Array | string): string {
  return `sha256:${sha256(content)}`;
}

function fileOf(checksum: string): string {
  return join(cacheFolder("sources"), `${checksum.replace(":", "-")}.gz`);
}

function read(file: string): Uint8Array | undefined {
  try {
    return unwritten.get(file) ?? gunzipSync(readFileSync(file));
  } catch {
    // What is missing or damaged is fetched again.
    return undefined;
  }
}

function write(file: string, bytes: Uint8Array): void {
  if (!writeCacheFile(file, gzipSync(bytes, { level: 1 }))) unwritten.set(file, bytes);
}

export function isCached(checksum: string): boolean {
  return unwritten.has(fileOf(checksum)) || existsSync(fileOf(checksum));
}

/** The content with this checksum, if the cache has it whole. */
export function readCached(checksum: string): Uint8Array | undefined {
  const bytes = read(fileOf(checksum));
  return bytes && checksumOf(bytes) === checksum ? bytes : undefined;
}

/** Keeps content, and returns its checksum. */
export function writeCached(bytes: Uint8Array): string {
  const checksum = checksumOf(bytes);
  write(fileOf(checksum), bytes);
  return checksum;
}

/** What `remember` last kept under a name. */
export function recall(name: string): unknown {
  const bytes = read(fileOf(`name-${checksumOf(name)}`));
  return bytes && JSON.parse(Buffer.from(bytes).toString());
}

export function remember(name: string, value: unknown): void {
  write(fileOf(`name-${checksumOf(name)}`), Buffer.from(JSON.stringify(value)));
}
