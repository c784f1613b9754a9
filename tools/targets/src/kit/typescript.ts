import type { Field, Json } from "@kindsmith/core/model/api";
import { isExtensible } from "@kindsmith/core/model/query";
import { printableJson } from "@kindsmith/core/printable";
import { stringifyJson } from "@kindsmith/runtime/v1";
import { plainText } from "./text.js";

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const NEEDS_NO_ESCAPE = /^[\w ./-]*$/;

function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function stringLiteral(text: string): string {
  return NEEDS_NO_ESCAPE.test(text) ? `"${text}"` : printableJson(text);
}

/**
 * An expression for a large JSON value, which loads faster than a literal, with a line for about
 * each member that is an object. It is all ASCII, because one wider character would double the
 * memory that its whole file takes.
 */
export function parsedJson(value: unknown): string {
  const toAscii = (text: string) => text.replace(/[\u007f-\uffff]/g, escaped);
  let json: string;
  try {
    json = toAscii(JSON.stringify(value));
  } catch {
    // It holds a bigint, which `JSON.parse` would round.
    const breakOutsideStrings = (found: string) => (found === "}, " ? "},\n" : found);
    return toAscii(valueLiteral(value)).replace(/"(?:[^"\\]+|\\.)*"|\}, /g, breakOutsideStrings);
  }
  // A quote that follows a comma and comes before a letter opens a string, so the comma is in none.
  const lines = json.replace(/\},(?="\w)/g, "},\n");
  return `JSON.parse(\`${lines.replace(/[\\`]|\$(?=\{)/g, "\\$&")}\`)`;
}

/** A member's name in an interface or a class. */
export function memberName(name: string): string {
  // A class takes even a quoted "constructor" for its constructor.
  if (name === "constructor") return `[${stringLiteral(name)}]`;
  return isIdentifier(name) ? name : stringLiteral(name);
}

/**
 * Whether TypeScript gives every object a member of this name, so that an optional field with it
 * is never really absent. It knows none with underscores.
 */
export function isInherited(name: string): boolean {
  return name in Object.prototype && !name.startsWith("__");
}

/** A key in an object literal, where a plain `__proto__` would set the prototype. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return `[${stringLiteral(name)}]`;
  return isIdentifier(name) ? name : stringLiteral(name);
}

/** An expression with the given JSON value. Undefined members are left out. */
export function valueLiteral(value: unknown): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(valueLiteral).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  let members = "";
  for (const key of Object.keys(value)) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined)
      members += `${members && ", "}${propertyKey(key)}: ${valueLiteral(member)}`;
  }
  return members ? `{ ${members} }` : "{}";
}

/** The type that holds only the given JSON value. */
export function literalType(value: Json): string {
  // A field's type is `number` even where it holds a bigint.
  if (typeof value === "bigint") return "number";
  if (Array.isArray(value)) return `[${value.map(literalType).join(", ")}]`;
  if (typeof value !== "object" || value === null) return valueLiteral(value);
  const members = Object.entries(value).map(([k, v]) => `${memberName(k)}: ${literalType(v)}`);
  return members.length > 0 ? `{ ${members.join("; ")} }` : "{ [key: string]: never }";
}

export interface Doc {
  description?: string;
  /** The reason for a `@deprecated` tag. */
  deprecated?: string;
  /** The value for a `@defaultValue` tag. */
  default?: Json;
  /** Whether a later release may add to the values, for an `@extensible` tag. */
  extensible?: boolean;
}

/** A doc comment and the line break after it, or nothing when there is nothing to say. */
export function docComment(doc: Doc): string {
  let text = doc.description ? commentText(doc.description) : "";
  const addTag = (tag: string, value: string) => {
    text += `${text && "\n\n"}@${tag} ${commentText(value)}`;
  };
  if (doc.default !== undefined) addTag("defaultValue", stringifyJson(doc.default));
  if (doc.extensible) addTag("extensible", "A minor release may add values.");
  if (doc.deprecated) addTag("deprecated", doc.deprecated);
  if (!text) return "";
  if (!text.includes("\n")) return `/** ${text} */\n`;
  let comment = "/**\n";
  for (const line of text.split("\n")) {
    const content = line.trimEnd();
    comment += content ? ` * ${content}\n` : " *\n";
  }
  return `${comment} */\n`;
}

export function fieldDoc(field: Field): string {
  const { description, deprecated, shape } = field;
  const extensible = isExtensible(field);
  return docComment({ description, deprecated, default: shape.default, extensible });
}

/**
 * Keeps text from ending the comment or starting a tag. Editors and TypeDoc show these escapes as
 * the characters that they stand for.
 */
function commentText(text: string): string {
  const plain = plainText(text);
  if (!plain.includes("*/") && !plain.includes("@")) return plain;
  return plain.replaceAll("*/", "*\\/").replace(/(^|[\s{*])@(?=[A-Za-z])/g, "$1\\@");
}
