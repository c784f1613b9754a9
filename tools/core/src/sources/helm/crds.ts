import { isDeepStrictEqual } from "node:util";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { NEEDS_ITS_CHART } from "../crd/installable.js";
import { parseDocuments } from "../io/documents.js";
import type { Node } from "../io/node.js";
import { type RenderOptions, renderChart } from "./render.js";

const SEPARATOR = /(?=^---$)/m;
const ANOTHER_INSTALL = { releaseName: "another", namespace: "another" };

/**
 * What a chart renders, with CRDs that hold nothing of one install: no release name, namespace or
 * fresh certificate. Those are the parts in which a second install differs.
 */
export async function renderCrds(chart: string, options: RenderOptions): Promise<Uint8Array> {
  const bytes = await renderChart(chart, options);
  const texts = Buffer.from(bytes).toString().split(SEPARATOR);
  if (!texts.some(mayHoldTemplatedCrd)) return bytes;

  const file = `${options.label ?? chart} (rendered)`;
  const second = await renderChart(chart, { ...options, ...ANOTHER_INSTALL });
  const others = new Set(Buffer.from(second).toString().split(SEPARATOR));
  const differs = (text: string) => mayHoldTemplatedCrd(text) && !others.has(text);
  if (!texts.some(differs)) return bytes;

  // Reading it whole gives a fault its true line.
  parseDocuments(bytes, file);
  const objectsIn = (text: string) =>
    parseDocuments(Buffer.from(text), file).map(({ node }) => node);
  const twins = [...others].filter(mayHoldTemplatedCrd).flatMap(objectsIn).flatMap(crdsIn);
  const settled = (text: string) => {
    const objects = objectsIn(text);
    for (const crd of objects.flatMap(crdsIn)) {
      settle(
        crd,
        twins.find((twin) => nameOf(twin) === nameOf(crd)),
      );
    }
    // The documents that follow keep their lines.
    const padding = "\n".repeat(Math.max(text.split("\n").length - 3, 0));
    return objects.map(({ value }) => `---\n${stringifyJson(value)}\n`).join("") + padding;
  };
  return Buffer.from(texts.map((text) => (differs(text) ? settled(text) : text)).join(""));
}

/** The files in a chart's `crds` folder are no templates. */
function mayHoldTemplatedCrd(text: string): boolean {
  const source = /^# Source: .*/m.exec(text)?.[0] ?? "";
  return source.includes("/templates/") && text.includes("CustomResourceDefinition");
}

function crdsIn(node: Node): Node[] {
  const kind = node.isObject && node.get("kind").value;
  if (kind === "CustomResourceDefinition") return [node];
  return `${kind}`.endsWith("List") ? node.get("items").items().flatMap(crdsIn) : [];
}

const nameOf = (crd: Node) => crd.get("metadata").get("name").value;

/** Removes from a CRD what its twin from another install does not share. */
function settle(crd: Node, twin: Node | undefined): void {
  const [metadata, spec] = [crd.get("metadata"), crd.get("spec")];
  if (!twin) return;
  for (const key of ["labels", "annotations"]) {
    const [own, other] = [metadata.get(key), twin.get("metadata").get(key)];
    for (const [name, { value }] of own.entries()) {
      if (value !== other.get(name).value) delete own.object()[name];
    }
  }
  if (isDeepStrictEqual(spec.get("conversion").value, twin.get("spec").get("conversion").value))
    return;
  delete spec.object().conversion;
  // With one version there is nothing to convert. With more, a server would now mistranslate objects.
  if (spec.get("versions").items().length < 2) return;
  const annotations = metadata.find("annotations")?.object();
  metadata.object().annotations = { ...annotations, [NEEDS_ITS_CHART]: "true" };
}
