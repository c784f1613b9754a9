import { Node } from "@kindsmith/core/sources/io/node";
import { isTargetName } from "./built-in.js";
import type { Target } from "./kit/target.js";

const NAME = /^[a-z0-9][a-z0-9-]{0,62}$/;

/**
 * Checks that a value is a target.
 *
 * @param file what the user called it
 */
export function checkDefinition(value: unknown, file: string): Target {
  const target = new Node(value, { file });
  if (!target.isObject) {
    target.fail("expected a target, as in: export default defineTarget({ name, emit })");
  }
  const { name, emit, packaging, surface, example } = value as Target;
  if (typeof name !== "string" || !NAME.test(name)) {
    target.get("name").expected("up to 63 lower-case letters, digits and hyphens");
  }
  if (isTargetName(name)) target.get("name").fail(`${name} is the name of a built-in target`);
  for (const [key, hook] of Object.entries({ emit, packaging, surface, example })) {
    if (typeof hook === "function" || (hook === undefined && key !== "emit")) continue;
    target.get(key).expected("a function");
  }
  if (![undefined, "types", "limits", "rules"].includes((value as Target).holds)) {
    target.get("holds").expected('"types", "limits" or "rules"');
  }
  for (const [, option] of target.get("options").entries()) {
    option.object();
    option.get("description").string();
    option.get("required").flag();
    if (option.get("default").present) option.get("default").string();
    if (option.get("choices").present) option.get("choices").strings();
  }
  return value as Target;
}
