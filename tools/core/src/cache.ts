import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { ownBuild } from "./install-paths.js";
import { sha256 } from "./sha256.js";

const MAX_BYTES = 2 ** 30;
const MAX_AGE = 30 * 24 * 60 * 60 * 1000;
/** A small entry counts as this large, which bounds how many there are. */
const MIN_ENTRY_BYTES = 2 ** 16;

/**
 * Results of work, kept on the disk under a digest of all that the work read. An entry that is
 * missing, damaged or cannot be written costs only time. A value is whatever `structuredClone` takes.
 *
 * @example
 * const api = cache.memo(["crd-group", ...digestsOfFiles, options], () => read(files, options));
 */
export class Cache {
  private bytesUntilPruning = 0;

  /**
   * @param place gives the folder, and what tells this program's code from any other. Without it,
   * nothing is kept.
   */
  constructor(
    private readonly place: () => { folder: string; build: string } | undefined,
    private readonly maxBytes = MAX_BYTES,
  ) {}

  /** @param key a name for the work, then its inputs as JSON values; give `sha256` of large ones */
  get<T>(key: unknown[]): T | undefined {
    const file = this.fileOf(key);
    const bytes = file === undefined ? undefined : attempt(() => fs.readFileSync(file));
    if (!file || !bytes || bytes.length < 4) return undefined;
    if (bytes.readUInt32LE() !== crc32(bytes.subarray(4))) return undefined;
    attempt(() => fs.utimesSync(file, new Date(), new Date()));
    return attempt(() => deserialize(bytes.subarray(4)));
  }

  set(key: unknown[], value: unknown): void {
    const file = this.fileOf(key);
    if (!file) return;
    const body = serialize(value);
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32LE(crc32(body));
    writeCacheFile(file, checksum, body);
    this.bytesUntilPruning -= Math.max(body.length, MIN_ENTRY_BYTES);
    if (this.bytesUntilPruning > 0) return;
    this.bytesUntilPruning = this.maxBytes / 8;
    attempt(() => prune(dirname(file), this.maxBytes));
  }

  /** The kept result of `work`, or else its result, which is then kept. */
  memo<T>(key: unknown[], work: () => T): T {
    const kept = this.get<T>(key);
    if (kept !== undefined) return kept;
    const value = work();
    this.set(key, value);
    return value;
  }

  private fileOf(key: unknown[]): string | undefined {
    const place = this.place();
    return place && join(place.folder, sha256(stringifyJson([place.build, process.version, key])));
  }
}

/** The cache of the built command. Code that runs from its sources has no build, and keeps nothing. */
export const cache = new Cache(() => {
  const build = ownBuild();
  return build === undefined ? undefined : attempt(() => ({ folder: cacheFolder("work"), build }));
});

export function cacheFolder(name: string): string {
  const { KINDSMITH_CACHE, XDG_CACHE_HOME } = process.env;
  const folder = KINDSMITH_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "kindsmith");
  return join(folder, name);
}

/** Writes a file whole, if it can. Only the user may read it, since a render can hold secrets. */
export function writeCacheFile(file: string, ...parts: Uint8Array[]): boolean {
  const draft = `${file}.${crypto.randomUUID()}`;
  const written = attempt(() => {
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(draft, Buffer.concat(parts), { mode: 0o600 });
    fs.renameSync(draft, file);
    return true;
  });
  if (!written) attempt(() => fs.rmSync(draft));
  return written === true;
}

/** Removes what has long been unused, and then the least recently used until the rest fits. */
function prune(folder: string, maxBytes: number): void {
  const entries = fs.readdirSync(folder).flatMap((name) => {
    const file = join(folder, name);
    const stats = /^[0-9a-f]{64}\b/.test(name) && fs.statSync(file, { throwIfNoEntry: false });
    return stats ? [{ file, size: stats.size, used: stats.mtimeMs }] : [];
  });
  let total = 0;
  for (const { file, size, used } of entries.sort((a, b) => b.used - a.used)) {
    total += Math.max(size, MIN_ENTRY_BYTES);
    if (total > maxBytes || used < Date.now() - MAX_AGE) fs.rmSync(file, { force: true });
  }
}

function attempt<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}
