import { Optional } from "@marcbachmann/cel-js";
import { isDateTime } from "../custom/formats.js";
import { amounts } from "./amounts.js";
import { collections } from "./collections.js";
import { namedFormats } from "./named-formats.js";
import { network } from "./network.js";
import { strings } from "./strings.js";
import { equals, type Library, parseDuration, refuse } from "./values.js";

/** The language's own functions, where the library's differ from the server's. */
const language: Library = {
  equals,
  has(holder: unknown, key: string) {
    const object = holder instanceof Optional ? holder.orValue(new Map()) : holder;
    return object instanceof Map && object.has(key);
  },
  isIn: (item: unknown, within: unknown[] | Map<unknown, unknown>) =>
    within instanceof Map ? within.has(item) : within.some((other) => equals(item, other)),
  duration: (value: unknown) => (typeof value === "string" ? parseDuration(value) : value),
  timestamp(value: string | bigint | Date) {
    if (typeof value === "string" && !isDateTime(value)) refuse("a string is not a timestamp");
    return new Date(typeof value === "bigint" ? Number(value) * 1000 : value);
  },
  "optional.ofNonZeroValue"(value: unknown) {
    const size = value instanceof Map ? value.size : Array.isArray(value) ? value.length : value;
    return size ? Optional.of(value) : Optional.none();
  },
};

/** What a translated rule calls through `kubernetes(name, arguments)`. */
export const FUNCTIONS = new Map<string, Library[string]>(
  [language, strings, collections, network, amounts, namedFormats].flatMap(Object.entries),
);
