import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import { Node } from "@kindsmith/core/sources/io/node";
import { isObject } from "@kindsmith/runtime/v1";
import { ifReadable } from "../files.js";
import { textAt } from "../objects.js";
import { KUSTOMIZATION_NAMES } from "./tool-files.js";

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

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Reads as much of a kustomization as makes sense. Its faults are Kustomize's to report. */
export function readKustomization(file: string): Kustomization {
  const parsed = ifReadable(() => parseDocuments(readBytes(file), file))?.[0]?.node;
  const node = parsed?.isObject ? parsed : new Node({}, { file });
  const fields = node.object();
  const entries = (...keys: string[]) => keys.flatMap((key) => listOf(fields[key]));
  const within = (items: unknown[], ...keys: string[]) =>
    items.filter(isObject).flatMap((item) => keys.flatMap((key) => item[key]));
  const paths = (items: unknown[]) =>
    items.flatMap((item) =>
      typeof item === "string" && /^[^\n\0]+$/.test(item) ? resolve(dirname(file), item) : [],
    );

  const bases: string[] = [];
  const withoutBases = (path: string) => {
    const base = KUSTOMIZATION_NAMES.map((name) => join(path, name)).find(existsSync);
    if (base) bases.push(base);
    return !base;
  };
  const resources = paths(entries("resources", "bases", "components")).filter(withoutBases);
  const generated = within(entries("configMapGenerator", "secretGenerator"), "files", "envs");
  const settings = paths([
    ...entries("transformers", "generators", "validators", "configurations", "crds"),
    ...generated.map((entry) => String(entry).replace(/^[^=]*=/, "")),
    ...within([...entries("replacements"), fields.openapi], "path"),
    ...within(entries("helmCharts"), "valuesFile", "additionalValuesFiles"),
  ]).filter(withoutBases);
  const patches = paths([
    ...entries("patches", "patchesStrategicMerge"),
    ...within(entries("patches", "patchesJson6902"), "path"),
  ]);
  const isComponent = textAt(fields, "kind") === "Component";
  return { file, node, isComponent, bases, resources, patches, settings };
}
