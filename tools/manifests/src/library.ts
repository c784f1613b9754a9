import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { objectsIn } from "./objects.js";

export { type ApiValidator, validatorOf } from "./check-object.js";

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
