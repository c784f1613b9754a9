import { type Edition, type Json, type Kind, type PackagePlan, typeOf } from "../kit/index.js";
import { modulePaths, packageName } from "./names.js";
import { pythonName, pythonString } from "./python-file.js";

/** What fits beside the site's field tree. */
const WIDTH = 45;

/** A program that builds a manifest with the package's types. */
export function example(plan: PackagePlan, edition: Edition, kind: Kind, manifest: Json): string {
  const type = typeOf(edition.api, kind.type);
  const module = modulePaths(packageName(plan), edition).get(type.module)?.replaceAll("/", ".");
  const name = pythonName(type.name);
  return `from ${module} import ${name}\n\nmanifest: ${name} = ${literal(manifest, "", WIDTH)}`;
}

/** @param used the columns taken before it on its first line */
function literal(value: Json, indent: string, used: number): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object")
    return typeof value === "string" ? pythonString(value) : `${value}`;
  const inner = `${indent}    `;
  const isList = Array.isArray(value);
  const items = Object.entries(value).map(([key, item]) => {
    const label = isList ? "" : `${pythonString(key)}: `;
    return label + literal(item, inner, inner.length + label.length);
  });
  const [open, close] = isList ? "[]" : "{}";
  const line = `${open}${items.join(", ")}${close}`;
  if (items.length === 0 || (used + line.length < WIDTH && !line.includes("\n"))) return line;
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
}
