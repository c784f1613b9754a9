import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../input-error.js";
import { compareText } from "../../model/collections.js";
import { compact } from "../../model/compact.js";
import type { Transaction } from "../../output/transaction.js";
import { readBytes } from "../io/files.js";
import { checkFormatVersion } from "../io/format-version.js";
import { parseJsonObject } from "../io/json-file.js";
import type { Node } from "../io/node.js";
import { isCached, recall, remember } from "./cache.js";

/** A remote source as the config names it, without what does not affect the content. */
export type PinnedSource = Record<string, unknown>;

/** One release of a remote source. */
export interface Pin {
  /** A tag, or a chart's version. A branch, a commit and a URL have none. */
  version?: string;
  commit?: string;
  /** Of an OCI manifest. */
  digest?: string;
  /** Of the content, which the cache holds under this name. */
  checksum: string;
  license?: string;
}

const PURPOSES = ["validate.crds", "validate --render"] as const;

export interface LockEntry {
  source: PinnedSource;
  /** Set if no package needed it. `generate` cannot tell whether it is still used, so it stays. */
  for?: (typeof PURPOSES)[number];
  /** Oldest first. */
  pins: Pin[];
}

/** The pins of one config. Nothing is written until `save`, so a failed run changes nothing. */
export class Lock {
  /** Whether sources are asked again though they have pins, as `kindsmith update` does. */
  refresh = false;
  /** Whether other content under a pinned tag or version is taken, and is no error. */
  force = false;
  /** What the sources that are pinned from now on are for, unless that is a package. */
  purpose: LockEntry["for"];
  /** How often a source got pins that are not those in the file. */
  moves = 0;
  private readonly stored: Map<string, LockEntry>;
  private readonly used = new Map<string, LockEntry>();
  private readonly asked = new Set<string>();
  readonly file: string | undefined;

  /** @param config the config file; without one, the pins last for this run only */
  constructor(private readonly config?: string) {
    this.file = config && lockFileOf(config);
    this.stored = this.file ? read(this.file).entries : new Map();
  }

  /** The entries in the file. */
  get entries(): LockEntry[] {
    return [...this.stored.values()];
  }

  has(source: PinnedSource): boolean {
    return this.stored.has(keyOf(source));
  }

  /** The source's pins: those in the lock, or else those that `ask` gets from the source. */
  async pinsOf(source: PinnedSource, ask: (before: Pin[]) => Promise<Pin[]>): Promise<Pin[]> {
    const key = keyOf(source);
    let pins = (this.used.get(key) ?? this.stored.get(key))?.pins;
    if (!pins || (this.refresh && !this.asked.has(key))) {
      pins = (await ask(pins ?? [])).map(inOrder);
      this.asked.add(key);
    }
    if (!isDeepStrictEqual(pins, this.stored.get(key)?.pins)) this.moves++;
    const known = this.used.get(key) ?? (this.refresh ? undefined : this.stored.get(key));
    this.used.set(key, compact({ source, for: known ? known.for : this.purpose, pins }));
    return pins;
  }

  /**
   * As `pinsOf`, for a source that names one release. Where there is no lock file, as for an
   * argument, the cache remembers the pin of a tag or a version, so that it too works offline.
   */
  async pinsOfRelease(source: PinnedSource, ask: (before: Pin[]) => Promise<Pin[]>) {
    if (this.file || this.has(source)) return this.pinsOf(source, ask);
    const known = recall(keyOf(source)) as Pin[] | undefined;
    if (known?.every(({ checksum }) => isCached(checksum))) return known;
    const pins = await this.pinsOf(source, ask);
    if (pins.every(({ version }) => version)) remember(keyOf(source), pins);
    return pins;
  }

  /** The lock as it was, with this run's pins for the sources that had none. */
  earlier(): Lock {
    const lock = new Lock(this.config);
    for (const [key, entry] of this.used) if (!lock.stored.has(key)) lock.stored.set(key, entry);
    return lock;
  }

  /** A lock with no file, which follows these pins and takes every other source as an argument. */
  detached(): Lock {
    const lock = new Lock();
    for (const [key, entry] of this.next(false)) lock.stored.set(key, entry);
    return lock;
  }

  /** Takes over what another lock of the same config has pinned. */
  add(other: Lock): void {
    for (const [key, entry] of other.used) this.used.set(key, entry);
  }

  /** The error for a source that no longer gives what was pinned. */
  mismatch(label: string, cause: string): InputError {
    const advice = this.file
      ? `. If you trust the change, run kindsmith update --force; ${basename(this.file)} is unchanged`
      : "";
    return new InputError(cause + advice, { file: label });
  }

  /** @param whole whether this run opened all of the config's sources, so that other pins can go */
  isStale(whole: boolean): boolean {
    return this.file !== undefined && textOf(this.next(whole)) !== textOf(this.stored);
  }

  /** Makes this run's changes to the file as it is now, so that those of another run stay. */
  save(whole: boolean, transaction: Transaction): void {
    if (!this.file || !this.isStale(whole)) return;
    const file = relative(".", this.file);
    const { bytes, entries } = read(file);
    const next = this.next(whole);
    for (const key of new Set([...this.stored.keys(), ...next.keys()])) {
      const [before, ours, theirs] = [this.stored, next, entries].map((each) => each.get(key));
      if (isDeepStrictEqual(ours, before) || isDeepStrictEqual(ours, theirs)) continue;
      if (!isDeepStrictEqual(theirs, before)) {
        const cause =
          "another run has just moved the same pin, so nothing was written; run it again";
        throw new InputError(cause, { file });
      }
      if (ours) entries.set(key, ours);
      else entries.delete(key);
    }
    transaction.edit(file, bytes, textOf(entries));
  }

  private next(whole: boolean): Map<string, LockEntry> {
    const kept = [...this.stored].filter(([, entry]) => !whole || (entry.for && !this.refresh));
    return new Map([...kept, ...this.used]);
  }
}

function read(file: string): { bytes?: Uint8Array; entries: Map<string, LockEntry> } {
  if (!existsSync(file)) return { entries: new Map() };
  const name = relative(".", file);
  const bytes = readBytes(name);
  const root = parseJsonObject(bytes, name);
  checkFormatVersion(root);
  const entries = root.get("sources").items().map(readEntry);
  return { bytes, entries: new Map(entries.map((entry) => [keyOf(entry.source), entry])) };
}

/** Configs that share a folder each get a lock of their own. */
function lockFileOf(config: string): string {
  const stem = basename(config).replace(/(\.config)?\.json$/, "");
  return join(
    dirname(config),
    /(^|\.)kindsmith$/.test(stem) ? `${stem}.lock` : `${stem}.kindsmith.lock`,
  );
}

function keyOf(source: PinnedSource): string {
  return JSON.stringify(source);
}

function textOf(entries: Map<string, LockEntry>): string {
  const sources = [...entries].sort(([a], [b]) => compareText(a, b)).map(([, entry]) => entry);
  return `${JSON.stringify({ version: 1, sources }, null, 2)}\n`;
}

function inOrder({ version, commit, digest, checksum, license }: Pin): Pin {
  return compact({ version, commit, digest, checksum, license });
}

function readEntry(entry: Node): LockEntry {
  const source = entry.get("source").object();
  const pins = entry
    .get("pins")
    .items()
    .map((pin) =>
      inOrder({
        version: pin.get("version").text(),
        commit: source.git ? hashIn(pin.get("commit"), /^[0-9a-f]{40}([0-9a-f]{24})?$/) : undefined,
        digest: pin.get("digest").present ? hashIn(pin.get("digest")) : undefined,
        checksum: hashIn(pin.get("checksum")),
        license: pin.get("license").text(),
      }),
    );
  if (pins.length === 0) entry.get("pins").expected("at least one pin");
  return compact({ source, for: PURPOSES.find((each) => each === entry.get("for").value), pins });
}

function hashIn(node: Node, pattern = /^sha256:[0-9a-f]{64}$/): string {
  return pattern.test(node.string()) ? node.string() : node.expected("a hash that kindsmith wrote");
}
