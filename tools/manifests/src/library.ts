import type { Api, Kind } from "@kindsmith/core/model/api";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { createValidator } from "@kindsmith/validate";
import { objectsIn } from "./objects.js";

/** Says what the API server would object to in a manifest of one of an API's kinds. */
export type ApiValidator = (
  kind: Kind,
  manifest: unknown,
) => { severity: string; path: string; message: string }[];

/** Makes a validator for an API, with no package generated. */
export async function validatorOf(api: Api): Promise<ApiValidator> {
  const { cel } = await import("@kindsmith/validate/cel");
  const { re2 } = await import("@kindsmith/validate/re2");
  const { crd } = await import("@kindsmith/validate/crd");
  const validate = createValidator({ cel, re2, crd });
  const classOf = modelClasses(api);
  const options = { kubernetes: api.kubernetes, manifest: true };
  return (kind, manifest) => validate(classOf(kind.type), manifest, options);
}

/**
 * The Kubernetes objects in files and folders, read as kubectl reads them. A list stands for its
 * items, and a document without `apiVersion` and `kind` is passed over.
 *
 * @throws {@link InputError} for a file that cannot be read
 */
export function readObjects(paths: readonly string[]): Record<string, unknown>[] {
  return paths
    .flatMap((path) => [...listFiles(path)])
    .flatMap((file) => [...parseDocuments(readBytes(file), file)])
    .flatMap(({ node }) => [...objectsIn(node)])
    .filter(({ apiVersion, kind }) => apiVersion && kind)
    .map(({ node, apiVersion, kind }) => ({ apiVersion, kind, ...(node.value as object) }));
}
