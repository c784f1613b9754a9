import { basename, dirname, join, resolve } from "node:path";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { Node } from "@kindsmith/core/sources/io/node";
import { ifReadable, textIfReadable } from "../files.js";
import { textAt } from "../objects.js";
import { isRemote, PATCHES, RESOURCES, referencesIn } from "./references.js";
import { KUSTOMIZATION_NAMES } from "./tool-files.js";
import { realPath, sortAt } from "./work-tree.js";

/** What a kustomization file refers to. All paths are absolute. */
export interface Kustomization {
  file: string;
  node: Node;
  /** A component is only ever built as a part of something else. */
  isComponent: boolean;
  /** The kustomization files of its bases and components. */
  bases: string[];
  /** The files of objects. */
  resources: string[];
  patches: string[];
  /** Files that generators and transformers read. */
  settings: string[];
}

/** The kustomization file in a folder, if it has one. */
export const kustomizationIn = (folder: string) =>
  KUSTOMIZATION_NAMES.map((name) => join(folder, name)).find((file) => sortAt(file) === "file");

/** Reads as much of a kustomization as makes sense. Its faults are Kustomize's to report. */
export function readKustomization(file: string): Kustomization {
  const parsed = ifReadable(() => parseDocuments(readBytes(file), file))?.[0]?.node;
  return kustomizationOf(file, parsed?.isObject ? parsed : new Node({}, { file }));
}

/** The paths in a kustomization's list entries that a comment sign has switched off. */
export function switchedOffIn(file: string): string[] {
  const text = textIfReadable(file);
  return [...text.matchAll(/^[ \t]*#[ \t]*- +["']?([\w./-]+)/gm)].map(([, path = ""]) =>
    placeOf(resolve(dirname(file), path)),
  );
}

export function kustomizationOf(file: string, node: Node): Kustomization {
  const isComponent = textAt(node.value, "kind") === "Component";
  const found: Kustomization = {
    file,
    node,
    isComponent,
    bases: [],
    resources: [],
    patches: [],
    settings: [],
  };
  for (const { section, path: written, isInline } of referencesIn(node.value)) {
    if (isInline || isRemote(written) || written.includes("\0")) continue;
    const path = resolve(dirname(file), written);
    const base = kustomizationIn(path);
    if (base) found.bases.push(placeOf(base));
    else
      found[
        RESOURCES.has(section) ? "resources" : PATCHES.has(section) ? "patches" : "settings"
      ].push(placeOf(path));
  }
  return found;
}

/** A file's path with no link among its folders, which is the same however the file is reached. */
export const placeOf = (file: string) => join(realPath(dirname(file)), basename(file));
