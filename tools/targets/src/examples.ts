import { isTargetName, TARGETS } from "./built-in.js";
import type { Example, ExampleObject } from "./kit/example.js";
import type { RepositoryField, Target } from "./kit/target.js";
import { optionsFor } from "./options.js";

/** A target's example writer, with the user's settings filled in. */
export type ExampleWriter = (
  objects: Omit<ExampleObject, "options" | "repository">[],
  width: number,
) => Example | undefined;

/** @param wanted a target, or a built-in one's name */
export async function exampleWriter(
  wanted: Target | string,
  given?: Record<string, string>,
  repository?: RepositoryField,
): Promise<ExampleWriter | undefined> {
  const load = (name: string) => (isTargetName(name) ? TARGETS[name]() : undefined);
  const target = typeof wanted === "string" ? await load(wanted) : wanted;
  if (!target?.example) return undefined;
  const options = optionsFor(target, given);
  return (objects, width) =>
    target.example?.(
      objects.map((object) => ({ ...object, options, repository })),
      width,
    );
}
