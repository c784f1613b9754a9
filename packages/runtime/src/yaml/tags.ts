import type { Cursor } from "./cursor.js";
import { asFloat, integerIn, isNumeric, resolvePlain } from "./scalars.js";

const TAG =
  /(?:!<([\w;/?:@&=+$,.!~*'()[\]%-]+)>|(![\w-]*!|!)([\w;/?:@&=+$,.!~*'()[\]%-]*))(?=[ \t\n\u2028\u2029])/y;
const TIMESTAMP =
  /^\d{4}-\d\d?-\d\d?( \d\d?:\d\d?:\d\d?(\.\d+)?|[Tt]\d\d?:\d\d?:\d\d?(\.\d+)?(Z|[-+]\d\d:\d\d))?$/;

/** Reads a tag, and gives YAML's own in their short form, such as `!!int`. */
export function readTag(cursor: Cursor): string {
  const start = cursor.at;
  const [, whole, handle, name = ""] = cursor.take(TAG) ?? [];
  const fail = () => cursor.fail("! starts a tag, and this is none; put the text in quotes", start);
  if (!whole && handle !== "!" && !(handle === "!!" && name)) fail();
  try {
    return decodeURIComponent(whole ?? handle + name).replace("tag:yaml.org,2002:", "!!");
  } catch {
    return fail();
  }
}

/** The value of text with a tag, or undefined if it is not what the tag says. */
export function resolveTagged(tag: string, text: string): unknown {
  if (tag === "!!binary") return decodeBase64(text);
  if (tag === "!!timestamp") return TIMESTAMP.test(text) ? text : undefined;
  const value = resolvePlain(text);
  if (tag === "!!int") return integerIn(text) === undefined ? undefined : value;
  if (tag === "!!float") return isNumeric(value) ? asFloat(value) : undefined;
  if (tag === "!!bool") return typeof value === "boolean" ? value : undefined;
  if (tag === "!!null") return value === null ? value : undefined;
  return text;
}

/** kubectl would replace bytes that are not UTF-8, and so damage the value. We refuse them. */
function decodeBase64(text: string): string | undefined {
  const digits = text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || /\s/.test(digits)) return undefined;
  try {
    const escaped = (byte: string) => `%${byte.charCodeAt(0).toString(16).padStart(2, "0")}`;
    return decodeURIComponent(Array.from(atob(digits), escaped).join(""));
  } catch {
    return undefined;
  }
}
