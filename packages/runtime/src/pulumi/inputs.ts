import { ALIAS_MARK } from "../client-node/accessors.js";
import { isDate } from "../codec/time.js";
import { formatPath, type PathStep } from "../path.js";
import { infoOfInstance } from "../type-info.js";

/** A value that comes later. */
interface Pending {
  __pulumiOutput?: boolean;
  apply(next: (value: unknown) => unknown): unknown;
}

/**
 * Makes a resource's inputs fit for Pulumi, which sends every enumerable key, knows no dates, and
 * carries every number as a float. So models lose client-node's aliases, and times become text.
 *
 * @param fail makes the error for an integer that would reach the server with other digits
 * @param floats the keys whose values the server reads as floats anyway
 */
export function wireInputs<T>(
  inputs: T,
  fail: (problem: string) => Error,
  floats: readonly PathStep[] = [],
): T {
  const convert = (value: unknown, path: PathStep[]): unknown => {
    if (typeof value === "bigint") {
      const float = Number(value);
      if (`${float}` === `${value}` || floats.includes(path.at(-1) as PathStep)) return float;
      throw fail(`Pulumi would round the integer past 2^53 at ${formatPath(path)}`);
    }
    if (typeof value !== "object" || value === null) return value;
    const later = (known: unknown) => convert(known, path);
    if ((value as Pending).__pulumiOutput === true) return (value as Pending).apply(later);
    if (value instanceof Promise) return value.then(later);
    if (Array.isArray(value)) return value.map((item, index) => convert(item, [...path, index]));
    if (isDate(value)) return value.toISOString();
    if (!isData(value)) return value;
    return Object.fromEntries(
      Object.entries(value)
        .filter(([key]) => !key.endsWith(ALIAS_MARK) && !(key + ALIAS_MARK in value))
        .map(([key, member]) => [key, convert(member, [...path, key])]),
    );
  };
  return convert(inputs, []) as T;
}

/** A literal or a model, and not one of Pulumi's own objects, such as a resource or an asset. */
function isData(value: object): boolean {
  const prototype: object | null = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype) || infoOfInstance(value) !== undefined;
}
