import { isDeepStrictEqual } from "node:util";
import { formatPlace, InputError, type Place } from "@kindsmith/core/input-error";
import { groupOf } from "@kindsmith/core/model/query";
import { decodeText } from "@kindsmith/core/sources/io/text";
import type { Observer } from "@kindsmith/core/sources/observer";
import { documentsOf, type ManifestFile } from "./files.js";
import { objectsIn, textAt } from "./objects.js";

/** CRDs by their kind and group, with a space between the two. */
export type FoundCrds = ReadonlyMap<string, { value: unknown; place: Place }>;

const CRD = "CustomResourceDefinition";

/** Goes through the files a second time, since a CRD may come after the objects that use it. */
export function findCrds(files: Iterable<ManifestFile>, observer: Observer): FoundCrds {
  const crds = new Map<string, { value: unknown; place: Place }>();
  for (const [{ node, kind, apiVersion }, { madeBy }] of candidatesIn(files)) {
    const name = textAt(node.value, "spec", "names", "kind");
    const group = textAt(node.value, "spec", "group");
    if (kind !== CRD || groupOf(apiVersion) !== "apiextensions.k8s.io" || !name || !group) continue;
    const { file, line } = node.place;
    const earlier = crds.get(`${name} ${group}`);
    const spec = (value: unknown) => (value as { spec: unknown }).spec;
    // A chart's CRDs often differ with its values, as in the namespace of a webhook.
    if (earlier && madeBy !== "helm" && !isDeepStrictEqual(spec(earlier.value), spec(node.value))) {
      observer.onWarning?.(
        `${file}:${line}: this CRD of ${name} replaces the one at ${formatPlace(earlier.place)}`,
      );
    }
    crds.set(`${name} ${group}`, { value: node.value, place: { file, line } });
  }
  return crds;
}

function* candidatesIn(files: Iterable<ManifestFile>) {
  for (const file of files) {
    try {
      // An excluded file is not checked, but its CRDs still say what the cluster will have.
      if (file.skip && file.skip !== "excludedFiles") continue;
      if (file.isOrdinary || !decodeText(file.read(), file.file).includes(CRD)) continue;
      for (const { node } of documentsOf(file)) {
        for (const object of objectsIn(node)) yield [object, file] as const;
      }
    } catch (error) {
      // The file's own check reports that it cannot be read.
      if (!(error instanceof InputError)) throw error;
    }
  }
}
