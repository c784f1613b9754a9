// Nothing that this module imports needs Node, so that a browser can run it.
import type { Example, ExampleObject } from "../kit/example.js";
import { typedValue } from "./typed-value.js";

export { commentsOf, type LocatedObject } from "./comments.js";

/** Valid manifests as one program, or nothing if the writer has no types for one of them. */
export function programOf<Each extends Omit<ExampleObject, "options">>(
  write: (objects: Each[], width: number, isFile: boolean) => Example | undefined,
  objects: Each[],
  width: number,
  isFile = false,
): Example | undefined {
  const typed = objects.map((object) => {
    const { edition, kind, manifest } = object;
    const value = typedValue(edition.api, { type: "ref", id: kind.type }, manifest);
    return { ...object, manifest: value as typeof manifest };
  });
  return write(typed, width, isFile);
}
