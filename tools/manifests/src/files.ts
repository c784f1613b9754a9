import { InputError } from "@kindsmith/core/input-error";
import { type ParsedDocument, parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { Key } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import type { ManifestObject } from "./objects.js";
import type { SkipReason } from "./result.js";
import type { Variables } from "./values/variables.js";

export interface FilePosition {
  file: string;
  line: number;
  column: number;
  /** The line, if it is a template's. */
  text?: string;
}

/** Finds what the user wrote for a value of a rendered object. No steps stand for the object. */
export type SourceMap = (steps: Key[]) => FilePosition;

/** A file, what is piped in, or the output of a chart or an overlay. */
export interface ManifestFile {
  file: string;
  /** The folder that was searched. A file that the user named has none. */
  foundIn?: string;
  /** Why it is not checked at all. */
  skip?: SkipReason;
  /** Whether it is known to hold no CRD, no variable and no object of Flux or Argo CD. */
  isOrdinary?: boolean;
  /** What made the text, if it is not on the disk. */
  madeBy?: "pipe" | "helm" | "kustomize" | "git";
  /** The indexes of the targets that it was built for, unless that is all of them. */
  targets?: number[];
  /** What tells a build from others, and is the same in another commit. By default its path. */
  slot?: string;
  /** Where its objects go if they name no namespace, if that is known. */
  namespace?: string;
  /** What Flux substitutes in it. */
  variables?: Variables;
  /** Whether it was rendered with `${NAME}` or `ENC[…]` in place of values that are not known. */
  hasPlaceholders?: boolean;
  /** The texts from Secrets that went into it, which no message may quote. */
  secrets?: string[];
  /** Whether Kustomize reads it, which refuses more than kubectl does. */
  isForKustomize?: boolean;
  /** Whether it is a part of something that was not built, which may supply what it lacks. */
  isPartial?: boolean;
  /** Whether it is partial because the kustomization that it was written for does not list it. */
  isUnused?: boolean;
  /** Whether an object that cannot be updated is deleted and created again. */
  recreates?: boolean;
  /** @throws {@link InputError} when the file, or the folder that it stands for, cannot be read */
  read(): Uint8Array;
  /** Takes the place of `parseDocuments`, where the objects differ from the text. */
  parse?(): ParsedDocument[];
  sourceMapOf?(object: ManifestObject): SourceMap | undefined;
  /** Whether a rendered object comes from a file that is to be left out. */
  isExcluded?(object: ManifestObject): boolean;
}

export function documentsOf(file: ManifestFile): ParsedDocument[] {
  return file.parse?.() ?? parseDocuments(file.read(), file.file);
}

/** The documents in a text that is part of a file, or none if it cannot be read. */
export function documentsIn(text: string, file = ""): ParsedDocument[] {
  return ifReadable(() => parseDocuments(Buffer.from(text), file)) ?? [];
}

/** A file whose check reports the given error. */
export function failed(path: string, error: unknown): ManifestFile {
  if (!(error instanceof InputError)) throw error;
  return {
    file: error.place?.file ?? path,
    read() {
      throw error;
    },
  };
}

/** Runs work on input whose faults are reported elsewhere, by the file's own check. */
export function ifReadable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The text of a file on disk, or an empty one if it cannot be read. */
export function textIfReadable(file: string): string {
  return ifReadable(() => decodeText(readBytes(file), file)) ?? "";
}
