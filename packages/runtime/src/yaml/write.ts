import {
  DUMP_SCHEMA,
  defineScalarTag,
  dump,
  intCoreTag,
  intYaml11Tag,
  NOT_RESOLVED,
} from "js-yaml";
import { isObject } from "../is-object.js";
import { resolvePlain } from "./scalars.js";

/** What says which thing an object is. People write these first, and JSON from a server may not. */
const LEADING_KEYS = [
  "apiVersion",
  "kind",
  "metadata",
  "name",
  "generateName",
  "namespace",
  "image",
];

/** Writes JSON values as documents that kubectl reads back as they were. */
export function writeDocuments(values: unknown[]): string {
  const needsQuotes = defineScalarTag("!kubectl", {
    implicit: true,
    resolve: (text) => (resolvePlain(text) === text ? NOT_RESOLVED : null),
    identify: () => false,
  });
  const integers = {
    ...intYaml11Tag,
    checkPattern: (text: string) =>
      intYaml11Tag.checkPattern(text) || intCoreTag.checkPattern(text),
    identify: (value: unknown) => typeof value === "bigint" || intYaml11Tag.identify(value),
  };
  const schema = DUMP_SCHEMA.withTags(integers, needsQuotes);
  const options = { schema, seqNoIndent: true, lineWidth: -1, noRefs: true };
  return values.map((value) => dump(ordered(value), options)).join("---\n");
}

function ordered(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(ordered);
  if (!isObject(value)) return value;
  // A key keeps the place where it was first set. Without a prototype, `__proto__` is a key too.
  const copy: Record<string, unknown> = Object.create(null);
  for (const key of LEADING_KEYS) if (Object.hasOwn(value, key)) copy[key] = undefined;
  for (const key of Object.keys(value)) copy[key] = ordered(value[key]);
  return copy;
}
