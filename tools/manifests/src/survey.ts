import { decodeText } from "@kindsmith/core/sources/io/text";
import { ifReadable, type ManifestFile } from "./files.js";

/** The sign of an object of Flux or Argo CD. */
export const GITOPS = /fluxcd\.(controlplane\.)?io\/v|argoproj\.io\/v/;
const SPECIAL = new RegExp(`CustomResourceDefinition|\\$\\{|${GITOPS.source}`);

/** How much one thread keeps of what it has surveyed, so as not to read it again for the check. */
const MAX_KEPT_BYTES = 2 ** 25;

/**
 * Finds the files that may bear on others, which is needed before any is checked.
 *
 * @returns the size of each file that is ordinary, and zero for the others
 */
export function survey(files: ManifestFile[]): number[] {
  let room = MAX_KEPT_BYTES;
  return files.map((file) => {
    const size = ifReadable(() => {
      const bytes = file.read();
      if (bytes.length <= room) {
        room -= bytes.length;
        file.read = () => bytes;
      }
      return SPECIAL.test(decodeText(bytes, file.file)) ? 0 : bytes.length;
    });
    file.isOrdinary = Boolean(size);
    return size ?? 0;
  });
}
