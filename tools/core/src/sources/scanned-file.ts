import { statSync } from "node:fs";
import { resolve } from "node:path";
import { cache } from "../cache.js";
import { InputError } from "../input-error.js";
import { sha256 } from "../sha256.js";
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

/** A source's file whose groups are known, and which is parsed only when one of them is read. */
export interface ScannedFile extends Contents {
  name: string;
  digest: string;
  size: number;
  inputs(): Inputs;
}

/** Reads a source's files, and parses those whose content the cache has not seen. */
export async function scanFiles(
  source: string | FetchedFiles,
  observer: Observer,
): Promise<ScannedFile[]> {
  const key = ["source files", typeof source === "string" ? resolve(source) : source.label];
  const known = cache.get<Map<string, Contents>>(key);
  const found = new Map<string, Contents>();
  const files: ScannedFile[] = [];
  const canReadAgain = isOnDisk(source);
  let total = 0;
  for await (const { name, bytes } of filesOf(source, observer)) {
    const digest = sha256(bytes);
    const id = `${digest} ${name}`;
    const fresh = known?.has(id) ? undefined : parse(bytes, name);
    const contents = (fresh?.contents ?? known?.get(id)) as Contents;
    found.set(id, contents);
    for (const warning of contents.warnings) observer.onWarning?.(warning);
    total += bytes.length;
    const staysParsed = total < KEPT_BYTES || contents.groups?.length !== 1;
    const inputs = lazyInputs(name, canReadAgain ? digest : bytes, staysParsed, fresh?.inputs);
    files.push({ ...contents, name, digest, size: bytes.length, inputs });
  }
  if ([...found.keys()].some((id) => !known?.has(id))) cache.set(key, found);
  if (files.every(({ groups }) => groups?.length === 0)) checkMayBeEmpty(source);
  return files;
}

/** A pipe, as in `<(helm template)`, gives its bytes only once. */
function isOnDisk(source: string | FetchedFiles): boolean {
  if (typeof source !== "string" || source === "-" || isUrl(source)) return false;
  try {
    const stats = statSync(source);
    return stats.isDirectory() || (stats.isFile() && !source.startsWith("/dev/"));
  } catch {
    // Reading it reports the fault.
    return false;
  }
}

/** @param content the file's bytes, or the digest of those that are on the disk */
function lazyInputs(name: string, content: string | Uint8Array, keep: boolean, parsed?: Inputs) {
  if (!keep) parsed = undefined;
  return (): Inputs => {
    if (parsed) return parsed;
    const bytes = typeof content === "string" ? readBytes(name) : content;
    if (typeof content === "string" && sha256(bytes) !== content) {
      throw new InputError("was changed while kindsmith ran; run it again", { file: name });
    }
    const { inputs } = parse(bytes, name);
    if (keep) parsed = inputs;
    return inputs;
  };
}

function parse(bytes: Uint8Array, name: string): { inputs: Inputs; contents: Contents } {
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
