import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join } from "node:path";
import { InputError } from "../../input-error.js";
import { MAX_BYTES, tooLarge } from "./limits.js";

/** What messages call the input `-`. */
export const STANDARD_INPUT = "standard input";

/** The file that marks a folder as a generated package. */
export const RECORD_FILE = ".kindsmith.json";

const DOCUMENT = /\.(ya?ml|json)(\.gz)?$/i;

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "a part of the path is a file, not a folder",
  EEXIST: "is a file, not a folder",
  EISDIR: "is a folder, not a file",
  EACCES: "permission denied",
  EPERM: "permission denied",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOSPC: "no space is left on the disk",
  EDQUOT: "the disk quota is used up",
  EBADF: "it is not open for that",
  EROFS: "the file system is read-only",
};

/** A failure of the system in plain words. */
export function describeSystemError({ code = "", message }: NodeJS.ErrnoException): string {
  return CAUSES[code] ?? message;
}

/** Runs a file operation. A failure of the system becomes an `InputError` that names the file. */
export function onFile<T>(file: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    throw new InputError(describeSystemError(error as Error), { file });
  }
}

/**
 * The file itself, or the YAML and JSON files in and below a folder, in order of name. Leaves out
 * `node_modules`, generated packages and what is hidden, such as `.git`. Follows links, into each
 * folder once.
 *
 * @param names which files to list in place of YAML and JSON
 */
export function* listFiles(path: string, names = DOCUMENT): Iterable<string> {
  if (onFile(path, () => statSync(path)).isDirectory()) yield* walk(path, new Set(), names);
  else yield path;
}

function* walk(folder: string, seen: Set<string>, names: RegExp): Iterable<string> {
  const real = onFile(folder, () => realpathSync.native(folder));
  if (seen.has(real)) return;
  seen.add(real);
  const entries = onFile(folder, () => readdirSync(folder, { withFileTypes: true }));
  if (seen.size > 1 && entries.some(({ name }) => name === RECORD_FILE)) return;
  const prefix = join(folder, "_").slice(0, -1);
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
    const path = prefix + entry.name;
    const target = entry.isSymbolicLink() ? follow(path) : entry;
    // A closed folder and a broken link are listed, so that reading them reports the fault.
    if (target?.isDirectory()) yield* isOpen(path) ? walk(path, seen, names) : [path];
    else if (names.test(entry.name) && (target?.isFile() ?? true)) yield path;
  }
}

function isOpen(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function follow(link: string) {
  try {
    return statSync(link);
  } catch {
    return undefined;
  }
}

/** A file's bytes, within the limit on size. The file may be a pipe, as in `<(helm template)`. */
export function readBytes(file: string): Uint8Array {
  return onFile(file, () => {
    const descriptor = openSync(file, "r");
    try {
      return readToEnd(descriptor, file);
    } finally {
      closeSync(descriptor);
    }
  });
}

const chunkBuffer = Buffer.allocUnsafeSlow(2 ** 20);

function readToEnd(descriptor: number, file: string): Uint8Array {
  const chunks: Buffer[] = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const length = readSync(descriptor, chunkBuffer, 0, chunkBuffer.length, null);
    if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    // Asking for the size takes as long as reading a small file, so only a large one is asked.
    if (length === chunkBuffer.length && fstatSync(descriptor).size > MAX_BYTES) break;
    chunks.push(Buffer.from(chunkBuffer.subarray(0, length)));
    size += length;
  }
  throw tooLarge(file);
}

/** What is piped in, within the limit on size. */
export function readStandardInput(): Promise<Uint8Array> {
  if (process.stdin.isTTY) throw new InputError("- reads standard input; pipe YAML into it");
  return readStream(process.stdin, STANDARD_INPUT);
}

/** A stream's bytes, within the limit on size. */
export async function readStream(
  stream: AsyncIterable<Uint8Array>,
  file: string,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) throw tooLarge(file);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
