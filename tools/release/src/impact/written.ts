import { isObject } from "@kindsmith/runtime/internal";

export type Steps = (string | number)[];

/** Stands for a value that is known only at run time. */
export const UNKNOWN = Symbol("unknown");

/** A value that the user wrote, in a manifest or in a program, as far as it can be known. */
export interface Written {
  /** JSON, in which any value may be `UNKNOWN`. */
  value: unknown;
  /** The objects that may get more fields at run time. */
  open?: Set<unknown>;
  /** Whether it is a patch, which may leave anything out. */
  isPartial?: boolean;
  /** In a program, gives how a field's value is written, if the API's types apply to it. */
  declared?(steps: Steps): { isInPlace: boolean } | undefined;
}

export function at(value: unknown, steps: Steps): unknown {
  let found = value;
  for (const step of steps) {
    if (found === UNKNOWN) break;
    const isThere = typeof found === "object" && found !== null && Object.hasOwn(found, step);
    found = isThere ? (found as Record<string | number, unknown>)[step] : undefined;
  }
  return found;
}

export function isWhollyKnown(value: unknown, open: Written["open"]): boolean {
  if (value === UNKNOWN || open?.has(value)) return false;
  if (typeof value !== "object" || value === null) return true;
  return Object.values(value).every((each) => isWhollyKnown(each, open));
}

/** A copy that a validator can take. An unknown item keeps its place in its list. */
export function knownPartOf(value: unknown): unknown {
  if (Array.isArray(value))
    return value.map((each) => (each === UNKNOWN ? null : knownPartOf(each)));
  if (!isObject(value)) return value;
  const known = Object.entries(value).filter(([, each]) => each !== UNKNOWN);
  return Object.fromEntries(known.map(([key, each]) => [key, knownPartOf(each)]));
}

/** A copy in which the members of the object at a path take its place. */
export function lifted(value: unknown, [step = "", ...rest]: Steps): unknown {
  if (Array.isArray(value)) return value.with(step as number, lifted(value[step as number], rest));
  const { [step]: inner, ...others } = value as Record<string, object>;
  return rest.length > 0 ? { ...others, [step]: lifted(inner, rest) } : { ...others, ...inner };
}
