import { InputError } from "@kindsmith/core/input-error";
import { TARGETS } from "./built-in.js";
import type { Target } from "./kit/target.js";

type Options = Readonly<Record<string, string>>;

/** The values of the options that a target declares, with its defaults. */
export function optionsFor(target: Target, given: Options = {}): Record<string, string> {
  const values: [string, string][] = [];
  for (const [name, option] of Object.entries(target.options ?? {})) {
    const value = Object.hasOwn(given, name) ? given[name] : option.default;
    if (value === undefined) {
      if (!option.required) continue;
      throw new InputError(
        `the target ${target.name} needs --option ${name}=VALUE: ${option.description}`,
      );
    }
    if (option.choices && !option.choices.includes(value)) {
      throw new InputError(
        `the option ${name} takes ${option.choices.join(" or ")}, not ${JSON.stringify(value)}`,
      );
    }
    values.push([name, value]);
  }
  return Object.fromEntries(values);
}

/** A warning for each option that neither these targets nor a built-in one declares. */
export async function unknownOptionWarnings(
  targets: readonly Target[],
  given: Options = {},
): Promise<string[]> {
  const namesIn = (some: readonly Target[]) => some.flatMap((t) => Object.keys(t.options ?? {}));
  const unused = Object.keys(given).filter((name) => !namesIn(targets).includes(name));
  if (unused.length === 0) return [];
  const builtIn = await Promise.all(Object.values(TARGETS).map((load) => load()));
  const known = [...new Set(namesIn([...builtIn, ...targets]))];
  return unused
    .filter((name) => !known.includes(name))
    .map((name) => `no target has the option ${name}; there are ${known.join(", ")}`);
}
