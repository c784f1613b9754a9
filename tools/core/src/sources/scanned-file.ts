import { statSync } from "node:fs";
import { resolve } from "node:path";
import { cache } from "../cache.js";
import { InputError } from "../input-error.js";
import { sha256 } from "../sha256.js";
import { tryInThreads } from "../workers.js";
import { checkMayBeEmpty, filesOf, Inputs } from "./inputs.js";
import { isUrl } from "./io/address.js";
import { readBytes } from "./io/files.js";
import type { Node } from "./io/node.js";
import type { Observer } from "./observer.js";
import type { FetchedFiles } from "./opened.js";

/** Parsed documents take several times the memory of their text, so only this much text stays parsed. */
export const KEPT_BYTES = 2 ** 23;

/** What is in a file, as far as it decides when the file must be parsed. */
interface Contents {
  /** The groups of its CRDs. Absent if it has what belongs to no one group, such as a snapshot. */
  groups?: string[];
  warnings: string[];
}

export interface FileOnDisk {
  name: string;
  digest: string;
}

/** A source's file whose groups are known, and which is parsed only when one of them is read. */
export interface ScannedFile extends Contents {
  name: string;
  digest: string;
  size: number;
  /** Whether it can be read again by its name. */
  isOnDisk: boolean;
  inputs(): Inputs;
}

/** Reads a source's files, and parses those whose content the cache has not seen. */
export async function scanFiles(
  source: string | FetchedFiles,
  observer: Observer,
): Promise<ScannedFile[]> {
  const key = ["source files", typeof source === "string" ? resolve(source) : source.label];
  const known = cache.get<Map<string, Contents>>(key);
  const idOf = ({ digest, name }: FileOnDisk) => `${digest} ${name}`;
  const isOnDisk = canReadAgain(source);
  const listed: {
    file: Omit<ScannedFile, keyof Contents | "inputs">;
    isEarly: boolean;
    bytes?: Uint8Array;
  }[] = [];
  let total = 0;
  for await (const { name, bytes } of filesOf(source, observer)) {
    const file = { name, digest: sha256(bytes), size: bytes.length, isOnDisk };
    total += bytes.length;
    const isEarly = total < KEPT_BYTES;
    listed.push({ file, isEarly, bytes: isOnDisk && !isEarly ? undefined : bytes });
  }

  // A very large file is likely to hold many groups, and so to stay parsed in this thread.
  const jobs = listed.map(({ file }) =>
    isOnDisk && file.size < KEPT_BYTES && !known?.has(idOf(file)) ? file : undefined,
  );
  const work = jobs.reduce((sum, file) => sum + (file?.size ?? 0), 0);
  const files: ScannedFile[] = [];
  for await (const scanned of tryInThreads<FileOnDisk, Contents>("scan-worker", jobs, work)) {
    const { file, isEarly, bytes } = listed[files.length] as (typeof listed)[number];
    const read = bytes ? () => bytes : () => readUnchanged(file);
    let contents = known?.get(idOf(file));
    let parsed: Inputs | undefined;
    if (!contents) observer.onProgress?.(`Parsing ${file.name}`);
    contents ??= scanned;
    if (!contents) ({ contents, inputs: parsed } = parseFile(read(), file.name));
    for (const warning of contents.warnings) observer.onWarning?.(warning);
    const staysParsed = isEarly || contents.groups?.length !== 1;
    if (!staysParsed) parsed = undefined;
    const inputs = () => {
      const result = parsed ?? parseFile(read(), file.name).inputs;
      if (staysParsed) parsed = result;
      return result;
    };
    files.push({ ...contents, ...file, inputs });
  }
  if (files.some((file) => !known?.has(idOf(file)))) {
    cache.set(
      key,
      new Map(files.map(({ groups, warnings, ...file }) => [idOf(file), { groups, warnings }])),
    );
  }
  if (files.every(({ groups }) => groups?.length === 0)) checkMayBeEmpty(source);
  return files;
}

/** A pipe, as in `<(helm template)`, gives its bytes only once. */
function canReadAgain(source: string | FetchedFiles): boolean {
  if (typeof source !== "string" || source === "-" || isUrl(source)) return false;
  try {
    const stats = statSync(source);
    return stats.isDirectory() || (stats.isFile() && !source.startsWith("/dev/"));
  } catch {
    // Reading it reports the fault.
    return false;
  }
}

export function readUnchanged({ name, digest }: FileOnDisk): Uint8Array {
  const bytes = readBytes(name);
  if (sha256(bytes) === digest) return bytes;
  throw new InputError("was changed while kindsmith ran; run it again", { file: name });
}

export function parseFile(bytes: Uint8Array, name: string): { inputs: Inputs; contents: Contents } {
  const inputs = new Inputs();
  const warnings: string[] = [];
  inputs.parse(bytes, name, { onWarning: (warning) => warnings.push(warning) });
  const groups = [...inputs.crds, ...inputs.composites].map(groupOfCrd);
  const isByGroup = groups.length === inputs.count && groups.every((group) => group !== undefined);
  const contents = { groups: isByGroup ? [...new Set(groups)] : undefined, warnings };
  // A string that was cut from a text keeps all of that text in memory, and a copy does not.
  return { inputs, contents: structuredClone(contents) };
}

/** A patch of a CRD names no group, and neither may a faulty one. */
export function groupOfCrd({ value }: Node): string | undefined {
  const group = (value as { spec?: { group?: unknown } }).spec?.group;
  return typeof group === "string" ? group : undefined;
}
