import { sha256 } from "../../sha256.js";
import { compareText } from "../collections.js";
import { pascalCase } from "./words.js";

/** An object that a schema declares in place: its owner's name, then the fields that lead to it. */
export type NestedPath = readonly [owner: string, ...fields: string[]];

/**
 * Names one module's nested types after their paths: `CertificateSpecIssuerRef`. Where two paths
 * spell the same, the shorter keeps the name, and the other ends in a hash of its own path. So a
 * name depends on nothing else in the schema but a rival for that very name.
 *
 * @param taken the names of the module's kinds and named definitions
 */
export function nameNestedTypes(paths: NestedPath[], taken: Iterable<string>): string[] {
  const used = new Set(taken);
  const names = spell(paths);
  const claims = new Map<string, number>();
  for (const name of names) claims.set(name, (claims.get(name) ?? 0) + 1);
  // Only a name with an underscore can be one that a hash makes.
  const isContested = (name: string) =>
    claims.get(name) !== 1 || used.has(name) || name.includes("_");
  const rivals = names
    .flatMap((name, index) => {
      const path = paths[index] as NestedPath;
      return isContested(name) ? { name, index, path, key: JSON.stringify(path) } : [];
    })
    .sort(
      (a, b) =>
        a.path.length - b.path.length || a.key.length - b.key.length || compareText(a.key, b.key),
    );
  for (const { name, index, key } of rivals) {
    const free = used.has(name) ? `${name}_${sha256(key).slice(0, 6)}` : name;
    used.add(free);
    names[index] = free;
  }
  return names;
}

/** The name that each path would have if it had no rival. */
function spell(paths: NestedPath[]): string[] {
  const words = new Map<string, string>();
  const wordFor = (field: string) => {
    if (!words.has(field)) words.set(field, pascalCase(field) || "Field");
    return words.get(field) as string;
  };
  return paths.map((path) => {
    const parts = path.map((step, at) => (at === 0 ? step : wordFor(step)));
    // `WidgetSpecInit` is what the constructor of `WidgetSpec` takes.
    if (parts.length > 1 && parts.at(-1) === "Init") parts.push("_");
    return parts.join("");
  });
}
