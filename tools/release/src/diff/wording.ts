import type { Json, Shape } from "@kindsmith/core/model/api";
import { printable } from "@kindsmith/core/printable";
import { extendPath } from "@kindsmith/runtime/internal";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { membersOf } from "./examples/places.js";

function oneLine(text: string, limit: number): string {
  const line = printable(text.replace(/\s+/g, " ")).trim();
  const characters = line.length > limit ? [...line] : [];
  return characters.length > limit ? `${characters.slice(0, limit).join("")}…` : line;
}

/** Text from a spec as code in a message. */
export function code(text: string, limit = 200): string {
  return `\`${oneLine(text, limit).replaceAll("`", "\\x60") || '""'}\``;
}

/** A scalar as YAML writes it. */
export function scalarText(value: Json): string {
  const isPlain = /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i.test(String(value));
  return typeof value === "string" && isPlain ? value : stringifyJson(value);
}

/** Each scalar or empty collection inside a value, as code such as `ports[0].name: web`. */
export function leavesOf(value: Json | undefined, path = ""): string[] {
  if (value === undefined) return [];
  const members = membersOf(value);
  if (members.length === 0) return [code(`${path}${path && ": "}${scalarText(value)}`, 120)];
  return members.flatMap(([step, member]) => leavesOf(member, extendPath(path, step)));
}

/** A value in a message. */
export function literal(value: Json | undefined): string {
  const members = membersOf(value);
  if (members.length === 0) return code(stringifyJson(value), 120);
  if (!Array.isArray(value)) return `an object with ${series(leavesOf(value))}`;
  const isFlat = value.every((item) => typeof item !== "object");
  return isFlat
    ? `a list of ${series(value.map(literal))}`
    : `a list with ${series(leavesOf(value))}`;
}

/** Two lines that show a changed text. Of long ones, they show the part that differs. */
export function wasAndNow(before: string, after: string): string[] {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const skipped = Math.max(before.length, after.length) > 100 && shared > 40 ? shared - 30 : 0;
  const shown = (text: string) => code(skipped ? `…${text.slice(skipped)}` : text, 160);
  return [`Was ${shown(before)}`, `Now ${shown(after)}`];
}

/** Text from a spec as a sentence in a message. */
export function prose(text: string): string {
  const line = oneLine(text, 300).replaceAll("`", "'");
  return /[.!?…]$/.test(line) ? line : `${line}.`;
}

export function firstSentence(text: string | undefined): string {
  const [sentence] = (text ?? "").trim().split(/(?<!\b(?:e\.g|i\.e|etc))(?<=\w\)?)\.\s|\n\s*\n/);
  return sentence ? prose(sentence) : "";
}

/** `a, b and c`, or past the limit `a, b and 7 more`. */
export function series(items: string[], limit = 8): string {
  const shown =
    items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}

export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** Such as `list of string`. */
export function shapeName(shape: Shape): string {
  if (shape.type === "array") return `list of ${shapeName(shape.items)}`;
  if (shape.type === "map") {
    return shape.values.type === "any" ? "free-form object" : `map of ${shapeName(shape.values)}`;
  }
  if (shape.type === "ref") return "object";
  return shape.type === "any" ? "any value" : shape.type;
}
