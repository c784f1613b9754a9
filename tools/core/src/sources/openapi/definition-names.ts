import type { Shape } from "../../model/api.js";
import { kindIdentifier, pascalCase } from "../../model/names/words.js";
import { moduleOf } from "../../model/query.js";
import type { Node } from "../io/node.js";
import { readGvk } from "../schema/api-names.js";

const MACHINERY = "io.k8s.apimachinery.pkg";

/** Definitions that Go encodes by hand, so that their schema does not say what they are. */
export const WELL_KNOWN_SHAPES = new Map<string, Shape>([
  [`${MACHINERY}.apis.meta.v1.Time`, { type: "time" }],
  [`${MACHINERY}.apis.meta.v1.MicroTime`, { type: "micro-time" }],
  [`${MACHINERY}.api.resource.Quantity`, { type: "quantity" }],
  [`${MACHINERY}.util.intstr.IntOrString`, { type: "int-or-string" }],
  [`${MACHINERY}.runtime.RawExtension`, { type: "any" }],
]);

const BUILT_IN = /^io\.k8s\.(?:api|apimachinery|apiextensions-apiserver|kube-aggregator|metrics)\./;

/** The key under which a definition lists the kinds that it is. */
export const KINDS = "x-kubernetes-group-version-kind";

export function isKubernetesDefinition(key: string): boolean {
  return BUILT_IN.test(key);
}

export interface DefinitionName {
  module: string;
  name: string;
  custom: boolean;
  /** Set when the definition is exactly one kind. */
  gvk?: { group: string; version: string; kind: string };
}

/**
 * Finds each definition's module and name. Keys are Go package paths, which do not spell the API
 * group, so a package takes the group of the kinds in it.
 */
export function nameDefinitions(definitions: Map<string, Node>): Map<string, DefinitionName> {
  const gvks = new Map<string, DefinitionName["gvk"]>();
  const modules = new Map<string, string>();
  for (const [key, schema] of definitions) {
    const [only, other] = schema.get(KINDS).items();
    if (!only || other || /\.(?:DeleteOptions|WatchEvent)$/.test(key)) continue;
    const gvk = readGvk(only);
    gvks.set(key, gvk);
    modules.set(packageOf(key), moduleOf(gvk));
  }

  const names = new Map<string, DefinitionName>();
  for (const key of definitions.keys()) {
    const gvk = gvks.get(key);
    const last = key.slice(key.lastIndexOf(".") + 1);
    const name = gvk ? kindIdentifier(gvk.kind) : pascalCase(last).replace(/^(?![A-Z])/, "Type");
    const custom = !isKubernetesDefinition(key);
    if (key === `${MACHINERY}.version.Info`) {
      names.set(key, { module: "meta/v1", name: "VersionInfo", custom });
    } else if (key.startsWith(`${MACHINERY}.`)) {
      names.set(key, { module: "meta/v1", name, custom, gvk });
    } else {
      const module = gvk ? moduleOf(gvk) : (modules.get(packageOf(key)) ?? guessModule(key));
      names.set(key, { module, name, custom, gvk });
    }
  }
  return names;
}

function packageOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf(".")));
}

/** For a package with no kind in the document, its path is all there is to go by. */
function guessModule(key: string): string {
  const labels = packageOf(key)
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const version = /^v\d/.test(labels.at(-1) ?? "") ? labels.pop() : "v1";
  const group = key.startsWith("io.k8s.api.") ? labels.at(-1) : labels.reverse().join(".");
  return `${group || "definitions"}/${version}`;
}
