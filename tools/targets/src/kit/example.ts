import type { Json, Kind } from "@kindsmith/core/model/api";
import { NameScope } from "@kindsmith/core/model/names/name-scope";
import { pascalCase } from "@kindsmith/core/model/names/words";
import type { Edition, PackagePlan } from "./target.js";

/** A manifest, and the package in whose types it is to be written. */
export interface ExampleObject
  extends Pick<PackagePlan, "name" | "version" | "options" | "repository"> {
  edition: Edition;
  kind: Kind;
  manifest: Record<string, Json>;
}

/** A program that builds some manifests with a target's types. */
export interface Example {
  /** The name of its tab on the site, such as `Go`. */
  label: string;
  /** The name by which Markdown knows its language, such as `go`. */
  language: string;
  code: string;
}

/**
 * Writes objects as one program, or gives nothing if the target has no types for one of them.
 * The site runs it in the browser too, so it uses no Node API.
 *
 * @param width the columns after which a list or an object goes on several lines
 */
export type ExampleWriter = (objects: ExampleObject[], width: number) => Example | undefined;

/** A variable for each object, in camel case: `deployment` alone, `webDeployment` among others. */
export function variableNames(objects: ExampleObject[], reserved: Iterable<string>): string[] {
  const scope = new NameScope(reserved, (name, attempt) => `${name}${attempt + 1}`);
  return objects.map(({ kind, manifest }) => {
    const noun = /[A-Z][a-z]+$/.exec(kind.kind)?.[0] ?? "Resource";
    const own = objects.length > 1 ? pascalCase(String(Object(manifest.metadata).name ?? "")) : "";
    const name = (own + noun).replace(/^\d*(\w)/, (_, letter) => letter.toLowerCase());
    return scope.claim(scope.has(name) && !own ? "resource" : name);
  });
}

/** How a language spells JSON's values. */
export interface LiteralSyntax {
  indent: string;
  /** What stands inside the braces of an object on one line. */
  padding: string;
  /** Whether a list of one object shares that object's lines, as in `[{`. */
  hugs?: boolean;
  key(name: string): string;
  scalar(value: Exclude<Json, object>): string;
}

/** A JSON value as a person would lay it out. Its outermost brackets are always on two lines. */
export function dataLiteral(data: Json, syntax: LiteralSyntax, width: number): string {
  /** @param used the columns taken before it on its first line */
  const write = (value: Json, indent: string, used: number): string => {
    if (typeof value !== "object" || value === null) return syntax.scalar(value);
    const inner = indent + syntax.indent;
    const isList = Array.isArray(value);
    const [first] = Object.values(value);
    const items = Object.entries(value).map(([key, item]) => {
      const label = isList ? "" : `${syntax.key(key)}: `;
      return label + write(item, inner, inner.length + label.length);
    });
    const [open, close] = isList ? "[]" : "{}";
    const padding = isList || items.length === 0 ? "" : syntax.padding;
    const line = `${open}${padding}${items.join(", ")}${padding}${close}`;
    if (items.length === 0 || (used + line.length < width && !line.includes("\n"))) return line;
    if (syntax.hugs && isList && items.length === 1 && items[0]?.startsWith("{")) {
      return `[${write(first as Json, indent, width)}]`;
    }
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
  };
  return write(data, "", width);
}
