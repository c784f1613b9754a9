import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "@kindsmith/core/input-error";
import type { Staging } from "@kindsmith/core/output/staging";
import type { Transaction } from "@kindsmith/core/output/transaction";
import { checkFormatVersion } from "@kindsmith/core/sources/io/format-version";
import { Node } from "@kindsmith/core/sources/io/node";
import { parseJson, stringifyJson } from "@kindsmith/runtime/v1";
import { digest } from "../surface/graph.js";

const MAX_BYTES = 2 ** 28;

/** What baselines share is stored once under its hash, in a folder for each sort. */
const FOLDERS = { api: "apis", declarations: "declarations" };
type Sort = keyof typeof FOLDERS;

const pathOf = (sort: Sort, hash: string) => `${FOLDERS[sort]}/${hash}.json.gz`;

export function hashOfPiece(value: unknown): string {
  return digest(stringifyJson(value));
}

export function readStoredPiece(root: string, sort: Sort, hash: string): unknown {
  const file = join(root, "baselines", pathOf(sort, hash));
  const value = readStored(file).get(sort).object();
  if (hashOfPiece(value) !== hash) throw damaged(file, "it does not match its name");
  return value;
}

export function readStored(file: string): Node {
  let value: unknown;
  try {
    value = parseJson(gunzipSync(readFileSync(file), { maxOutputLength: MAX_BYTES }).toString());
  } catch (error) {
    throw damaged(file, (error as Error).message);
  }
  const stored = new Node(value, { file });
  checkFormatVersion(stored, "version", 2);
  return stored;
}

function damaged(file: string, cause: string): InputError {
  return new InputError(`this baseline cannot be read (${cause}); restore it from git`, { file });
}

/** Stages changes to the folder `baselines`. */
export class BaselineStore {
  private readonly folder: string;
  private readonly staging: Staging;
  private readonly used = new Set<string>();

  constructor(root: string, transaction: Transaction) {
    this.folder = join(root, "baselines");
    this.staging = transaction.folder(this.folder);
  }

  /** Leaves an equal file alone, as two versions of zlib may compress it differently. */
  write(path: string, value: object): void {
    const [file, text] = [join(this.folder, path), stringifyJson(value)];
    if (existsSync(file) && stringifyJson(readStored(file).value) === text) return;
    this.staging.write(path, gzipSync(text));
  }

  /** @param make is called only if no piece has that hash yet */
  add(sort: Sort, hash: string, make: () => unknown): string {
    const path = pathOf(sort, hash);
    if (!this.used.has(hash) && !existsSync(join(this.folder, path))) {
      this.write(path, { version: 1, [sort]: make() });
    }
    this.used.add(hash);
    return hash;
  }

  /** Removes the pieces that were not added, and do not have one of these hashes. */
  prune(kept: string[]): void {
    const used = new Set([...this.used, ...kept]);
    for (const sort of Object.keys(FOLDERS) as Sort[]) {
      const folder = join(this.folder, FOLDERS[sort]);
      for (const name of existsSync(folder) ? readdirSync(folder) : []) {
        const hash = /^([0-9a-f]{16})\.json\.gz$/.exec(name)?.[1];
        if (hash && !used.has(hash)) this.staging.remove(pathOf(sort, hash));
      }
    }
  }
}
