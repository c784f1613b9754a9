// The types of k8s.io/api and its siblings. scripts/go-api-types writes the table, and tells its form.
import table from "./api-types.json" with { type: "json" };
import { builtIn, type GoType, type NamedType } from "./go-types.js";

interface Library {
  path: string;
  apiVersion?: string;
  types: Record<string, string>;
}

const LIBRARIES: Record<string, Library> = table;
const ALIASES = new Map(Object.entries(LIBRARIES).map(([alias, { path }]) => [path, alias]));

/** A struct's field. One without `json` is embedded, and its keys are the struct's own. */
export interface Member {
  name: string;
  json?: string | undefined;
  type: GoType;
}

/** The name under which programs import a package, such as `appsv1`. */
export const libraryAlias = (path: string) => ALIASES.get(path);

export function libraryKind(apiVersion: string, name: string): NamedType | undefined {
  const home = Object.values(LIBRARIES).find((each) => each.apiVersion === apiVersion);
  return home?.types[name] ? { ...builtIn(name), library: home.path } : undefined;
}

/** A struct's fields, or the type that another is defined as. One that reads its own JSON has neither. */
export function libraryDefinition({
  name,
  library = "",
}: NamedType): Member[] | GoType | undefined {
  const alias = libraryAlias(library) ?? "";
  const text = LIBRARIES[alias]?.types[name];
  if (text === undefined) return undefined;
  if (text.startsWith("=")) return parsed(text.slice(1), alias);
  return (text.match(/\S+/g) ?? []).map((field) => {
    const [json = "", type = "", name] = field.split(":");
    const usual = json.charAt(0).toUpperCase() + json.slice(1);
    return { name: name ?? usual, json: json || undefined, type: parsed(type, alias) };
  });
}

function parsed(text: string, alias: string): GoType {
  const [, prefix, key, rest = ""] = /^(\*|\[\]|map\[(.*?)\])?(.*)/.exec(text) ?? [];
  if (key) return { form: "map", of: parsed(rest, alias), key: parsed(key, alias) };
  if (prefix) return { form: prefix === "*" ? "pointer" : "slice", of: parsed(rest, alias) };
  if (/^[a-z]\w*$/.test(text)) return builtIn(text);
  const [name = "", from = alias] = text.split(".").reverse();
  return { ...builtIn(name), library: LIBRARIES[from]?.path };
}
