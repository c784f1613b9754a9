// Nothing that this module imports needs Node, so that a browser can run it.
import type { Example, ExampleObject } from "../kit/example.js";
import { typedManifest } from "./typed-value.js";

export { commentsOf, type LocatedObject } from "./comments.js";

/** Valid manifests as one program, or nothing if the writer has no types for one of them. */
export function programOf<Each extends Omit<ExampleObject, "options">>(
  write: (objects: Each[], width: number, isFile: boolean) => Example | undefined,
  objects: Each[],
  width: number,
  isFile = false,
): Example | undefined {
  const typed = objects.map((object) => ({ ...object, manifest: typedManifest(object) }));
  return write(typed, width, isFile);
}
