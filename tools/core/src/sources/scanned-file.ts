import { statSync } from "node:fs";
import { resolve } from "node:path";
import { cache } from "../cache.js";
import { InputError } from "../input-error.js";
import { sha256 } from "../sha256.js";
import { tryInThreads } from "../workers.js";
import { skimGroup } from "./crd/skim.js";
import { checkMayBeEmpty, filesOf, groupOfCrd, Inputs } from "./inputs.js";
import { isUrl } from "./io/address.js";
import { readBytes } from "./io/files.js";
import type { Observer } from "./observer.js";
import type { FetchedFiles } from "./opened.js";

/** Parsed documents take several times the memory of their text, so only this much text stays parsed. */
export const KEPT_BYTES = 2 ** 23;

/** What is in a file, as far as it decides when the file must be parsed. */
interface Contents {
  /** The groups of its CRDs. Absent if it has what belongs to no one group, such as a snapshot. */
  groups?: string[];
  warnings: string[];
  /** Whether only its start was parsed, so that its warnings and faults are still to be found. */
  isSkimmed?: boolean;
}

export interface ParsedFile {
  inputs: Inputs;
  contents: Contents;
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
  parse(): ParsedFile;
}

/**
 * Reads a source's files, and parses those whose content the cache has not seen.
 *
 * @param maySkim whether to parse no more of a file than it takes to know its group
 */
export async function scanFiles(
  source: string | FetchedFiles,
  observer: Observer,
  maySkim: boolean,
): Promise<ScannedFile[]> {
  const place = typeof source === "string" ? resolve(source) : source.label;
  const key = ["source files", place, maySkim];
  const known = cache.get<Map<string, Contents>>(key);
  const idOf = ({ digest, name }: FileOnDisk) => `${digest} ${name}`;
  const isOnDisk = canReadAgain(source);
  const listed: {
    file: Omit<ScannedFile, keyof Contents | "parse">;
    contents: Contents | undefined;
    isEarly: boolean;
    bytes?: Uint8Array;
  }[] = [];
  let total = 0;
  for await (const { name, bytes } of filesOf(source, observer)) {
    const file = { name, digest: sha256(bytes), size: bytes.length, isOnDisk };
    const contents = known?.get(idOf(file)) ?? (maySkim ? skim(bytes, name) : undefined);
    total += bytes.length;
    const isEarly = total < KEPT_BYTES;
    listed.push({ file, contents, isEarly, bytes: isOnDisk && !isEarly ? undefined : bytes });
  }

  // A very large file is likely to hold many groups, and so to stay parsed in this thread.
  const jobs = listed.map(({ file, contents }) =>
    isOnDisk && file.size < KEPT_BYTES && !contents ? file : undefined,
  );
  const work = jobs.reduce((sum, file) => sum + (file?.size ?? 0), 0);
  const files: ScannedFile[] = [];
  for await (const scanned of tryInThreads<FileOnDisk, Contents>("scan-worker", jobs, work)) {
    const { file, isEarly, bytes, ...found } = listed[files.length] as (typeof listed)[number];
    const read = bytes ? () => bytes : () => readUnchanged(file);
    if (!found.contents) observer.onProgress?.(`Parsing ${file.name}`);
    let parsed: ParsedFile | undefined;
    let contents = found.contents ?? scanned;
    if (!contents) {
      parsed = parseFile(read(), file.name);
      contents = parsed.contents;
    }
    for (const warning of contents.warnings) observer.onWarning?.(warning);
    const staysParsed = isEarly || contents.groups?.length !== 1;
    if (!staysParsed) parsed = undefined;
    const parse = () => {
      const result = parsed ?? parseFile(read(), file.name);
      if (staysParsed) parsed = result;
      return result;
    };
    files.push({ ...contents, ...file, parse });
  }
  if (files.some((file) => !known?.has(idOf(file)))) {
    const contentsOf = ({ groups, warnings, isSkimmed }: Contents) => ({
      groups,
      warnings,
      isSkimmed,
    });
    cache.set(key, new Map(files.map((file) => [idOf(file), contentsOf(file)])));
  }
  if (files.every(({ groups }) => groups?.length === 0)) checkMayBeEmpty(source);
  return files;
}

function skim(bytes: Uint8Array, name: string): Contents | undefined {
  const group = skimGroup(bytes, name);
  return group === undefined ? undefined : { groups: [group], warnings: [], isSkimmed: true };
}

/** Adds a file's documents to `inputs`, and gives those of its warnings that the scan did not. */
export function includeFile(inputs: Inputs, file: ScannedFile): string[] {
  const parsed = file.parse();
  inputs.include(parsed.inputs);
  return file.isSkimmed ? parsed.contents.warnings : [];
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

export function parseFile(bytes: Uint8Array, name: string): ParsedFile {
  const inputs = new Inputs();
  const warnings: string[] = [];
  inputs.parse(bytes, name, { onWarning: (warning) => warnings.push(warning) });
  const groups = [...inputs.crds, ...inputs.composites].map(groupOfCrd);
  const isByGroup = groups.length === inputs.count && groups.every((group) => group !== undefined);
  const contents = { groups: isByGroup ? [...new Set(groups)] : undefined, warnings };
  // A string that was cut from a text keeps all of that text in memory, and a copy does not.
  return { inputs, contents: structuredClone(contents) };
}
