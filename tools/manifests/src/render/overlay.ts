import { realpathSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { buildKustomization } from "@kindsmith/core/sources/kustomize/build";
import { inTemporaryFolder, ToolFailure, writeInto } from "@kindsmith/core/sources/run-tool";
import { isObject } from "@kindsmith/runtime/v1";
import { failed, type ManifestFile } from "../files.js";
import type { Kustomization } from "../repository/kustomization.js";
import { OverlaySources } from "./overlay-places.js";

const ORIGIN = "config.kubernetes.io/origin";

/**
 * Builds a kustomization.
 *
 * @param parts the kustomization itself, and then all that it uses
 */
export async function buildOverlay(
  { file, foundIn }: ManifestFile,
  parts: Kustomization[],
): Promise<ManifestFile> {
  // Flux builds with no restriction, and many of its users' folders rely on that.
  const flags = ["--load-restrictor=LoadRestrictionsNone"];
  if (parts.some(({ node }) => node.find("helmCharts"))) flags.push("--enable-helm");
  let built: { bytes: Uint8Array; start?: string };
  try {
    built = await buildWithOrigins(file, flags).catch(async (error) => {
      if (!(error instanceof ToolFailure)) throw error;
      // Alone, it fails with a message that names only the user's own files.
      return { bytes: await buildKustomization(file, file, flags) };
    });
  } catch (error) {
    if (!(error instanceof ToolFailure)) throw error;
    return failed(file, error);
  }

  const { bytes, start } = built;
  const [folder, realFolder] = [resolve(dirname(file)), realpathSync(dirname(file))];
  const sources = new OverlaySources(parts, (path) =>
    isAbsolute(file) ? path : relative("", path),
  );
  const origins = new WeakMap<object, string>();
  return {
    file,
    foundIn,
    madeBy: "kustomize",
    read: () => bytes,
    parse() {
      const documents = parseDocuments(bytes, file);
      for (const { value } of documents.map(({ node }) => node)) {
        const origin = isObject(value) && takeOrigin(value);
        if (!origin || !start) continue;
        origins.set(value, join(folder, relative(realFolder, resolve(start, origin))));
      }
      return documents;
    },
    sourceMapOf: (object) => sources.mapOf(object, origins.get(object.node.value as object)),
  };
}

/** Builds from a kustomization of our own, which has Kustomize note each object's file. */
function buildWithOrigins(file: string, flags: string[]) {
  return inTemporaryFolder(async (folder) => {
    const start = realpathSync(folder);
    const resources = [relative(start, realpathSync(dirname(file)))];
    const wrapper = JSON.stringify({ resources, buildMetadata: ["originAnnotations"] });
    writeInto(start, "kustomization.yaml", wrapper);
    return { bytes: await buildKustomization(start, file, flags), start };
  });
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
