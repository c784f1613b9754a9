import { join, posix } from "node:path";
import { InputError, type Place } from "@kindsmith/core/input-error";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { isObject } from "@kindsmith/runtime/internal";
import type { ManifestFile } from "../files.js";
import { listAt } from "../objects.js";
import { type Kustomization, kustomizationIn } from "../repository/kustomization.js";
import { BuildFailure } from "./builder.js";
import type { BuildContext } from "./context.js";
import { OverlayFiles, OWN } from "./overlay-files.js";
import { OverlaySources } from "./overlay-places.js";

const ORIGIN = "config.kubernetes.io/origin";

export interface Overlay {
  /** The kustomization's file, which need not exist. */
  file: string;
  /** What it says, with whatever the tool that deploys it adds. */
  settings: Record<string, unknown>;
  /** Where the user asks for it. */
  home: Place;
  /** What the user wrote for it, the outermost first. */
  parts: Kustomization[];
}

/** @returns the output, and the local charts and files that went into it */
export async function buildOverlay(
  { file, settings, home, parts }: Overlay,
  context: BuildContext,
): Promise<ManifestFile & Pick<OverlayFiles, "charts" | "inputs">> {
  const { tree } = context;
  const inputs = new OverlayFiles(context);
  // With this, Kustomize notes each object's file.
  const buildMetadata = [...new Set([...listAt(settings, "buildMetadata"), "originAnnotations"])];
  const start = await inputs.add(file, { ...structuredClone(settings), buildMetadata });
  const originalOf = (copy: string) =>
    `${copy}/`.startsWith(`${OWN}/`) ? join(tree.root, copy.slice(OWN.length)) : undefined;

  // Flux builds with no restriction, and many of its users' folders rely on that.
  const args = ["build", "--load-restrictor=LoadRestrictionsNone", `./${start}`];
  let bytes: Uint8Array;
  try {
    bytes = await (inputs.hasCharts
      ? context.builder.run(
          ["kustomize", "helm"],
          [...args, "--enable-helm"],
          inputs.files,
          home.file,
        )
      : context.builder.run(["kustomize"], args, inputs.files, home.file));
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const { cause, folder } = innermost(error.message);
    const original = folder && originalOf(folder);
    const culprit = original && kustomizationIn(original);
    const words = cause.replace(new RegExp(`(?<![\\w/.-])${OWN}/`, "g"), "");
    if (!culprit) throw new InputError(words, home);
    throw new InputError(`${words} (built from ${home.file})`, { file: tree.shown(culprit) });
  }

  const sources = new OverlaySources(parts, tree.shown);
  const origins = new WeakMap<object, string | undefined>();
  return {
    file: home.file,
    madeBy: "kustomize",
    charts: inputs.charts,
    inputs: inputs.inputs,
    read: () => bytes,
    parse() {
      const documents = parseDocuments(bytes, home.file);
      for (const { value } of documents.map(({ node }) => node)) {
        const origin = isObject(value) && takeOrigin(value);
        if (origin) origins.set(value, originalOf(posix.join(start, origin)));
      }
      return documents;
    },
    sourceMapOf: (object) => sources.mapOf(object, origins.get(object.node.value as object)),
  };
}

/** Kustomize names every folder on the way to a fault, twice. Only the last one and the cause matter. */
function innermost(message: string): { cause: string; folder?: string } {
  const last = [...message.matchAll(/recursed accumulation of path '([^']*)': /g)].at(-1);
  if (!last) return { cause: message };
  const opening = message.slice(0, message.indexOf("says: ") + "says: ".length);
  return { cause: opening + message.slice(last.index + last[0].length), folder: last[1] };
}

/** Removes Kustomize's note from an object, and returns the local file that it names. */
function takeOrigin({ metadata }: Record<string, unknown>): string | undefined {
  if (!isObject(metadata) || !isObject(metadata.annotations)) return undefined;
  const { [ORIGIN]: note, ...others } = metadata.annotations;
  if (typeof note !== "string") return undefined;
  if (Object.keys(others).length > 0) metadata.annotations = others;
  else delete metadata.annotations;
  const origin = parseDocuments(Buffer.from(note), ORIGIN)[0]?.node;
  if (!origin?.isObject || origin.find("repo")) return undefined;
  return origin.get("path").text() ?? origin.get("configuredIn").text();
}
