import type { Api, Field, Json, Shape } from "@kindsmith/core/model/api";
import { requiredOnInput } from "@kindsmith/core/model/query";
import { stringifyYaml } from "@kindsmith/runtime/yaml";
import { typeLabel } from "../content/kinds/field-facts";
import type { Schemas } from "./schemas";

export interface Suggestion {
  label: string;
  /** What is put in, if it is more than the label. */
  apply?: string;
  detail?: string;
  info?: string;
  /** Above zero, it goes before the others. */
  boost?: number;
}

/** A line's indentation with its dashes, its key if it has one, and the rest. */
const LINE = /^([ -]*)(?:"?([^\s:#"]+)"?:(?: +|$))?(.*)$/;

/**
 * The keys or the values that the schema has for the cursor's place. It goes by indentation, because
 * text that is being typed is seldom whole YAML.
 *
 * @returns with them, the offset of the word that they replace
 */
export async function complete(text: string, cursor: number, schemas: Schemas) {
  const before = (
    text
      .slice(0, cursor)
      .split(/^---.*\n/m)
      .at(-1) as string
  ).split("\n");
  const document = before.join("\n") + text.slice(cursor).split(/^---/m)[0];
  const line = before.pop() as string;
  const [, indent = "", key, word = ""] = LINE.exec(line) ?? [];
  if (/[\s#{["']/.test(word) || line.endsWith(":")) return undefined;
  const from = cursor - word.length;
  const { path, siblings } = placeOf(before, indent);
  const topLevel = (name: string) =>
    new RegExp(`^${name}: *["']?([\\w./-]+)`, "m").exec(document)?.[1];
  const [apiVersion, kind] = [topLevel("apiVersion"), topLevel("kind")];

  if (path.length === 0 && (key === "apiVersion" || key === "kind")) {
    const served = await schemas.served();
    const fitting = served.filter((each) =>
      key === "kind" ? each.apiVersion === apiVersion : each.kind === kind,
    );
    const labels = new Set((fitting.length > 0 ? fitting : served).map((each) => each[key]));
    return { from, options: [...labels].map((label): Suggestion => ({ label })) };
  }
  const known = await schemas.find(apiVersion, kind);
  if (!known) {
    const names = path.length > 0 || key ? [] : ["apiVersion", "kind"];
    return { from, options: names.map((label): Suggestion => ({ label, apply: `${label}: ` })) };
  }

  const { api } = known;
  let shape: Shape | undefined = { type: "ref", id: known.kind.type };
  for (const name of key ? [...path, key] : path) shape = shape && shapeAt(api, shape, name);
  const own = shape && itemOf(shape);
  if (key || own?.type !== "ref") return { from, options: own ? valuesOf(own) : [] };
  const fields = (api.types[own.id]?.fields ?? []).filter(({ name }) => !siblings.includes(name));
  return { from, options: fields.map((field) => keyOf(api, field, indent.length)) };
}

/** The keys that hold a line with this start, and those that stand above it in its own object. */
function placeOf(above: string[], start: string) {
  const [path, siblings]: [string[], string[]] = [[], []];
  let depth = start.length;
  let isInOwnObject = !start.includes("-");
  for (const line of above.toReversed()) {
    const [, indent = "", key] = LINE.exec(line) ?? [];
    if (!key) continue;
    if (indent.length === depth && isInOwnObject) siblings.push(key);
    if (indent.length < depth || (indent.length === depth && indent.includes("-")))
      isInOwnObject = false;
    if (indent.length < depth) {
      path.unshift(key);
      depth = indent.length;
    }
  }
  return { path, siblings };
}

function itemOf(shape: Shape): Shape {
  return shape.type === "array" ? itemOf(shape.items) : shape;
}

function shapeAt(api: Api, holder: Shape, name: string): Shape | undefined {
  const shape = itemOf(holder);
  if (shape.type === "map") return shape.values;
  return shape.type === "ref"
    ? api.types[shape.id]?.fields.find((each) => each.name === name)?.shape
    : undefined;
}

function valuesOf(shape: Shape): Suggestion[] {
  const values: Json[] = shape.enum ?? (shape.type === "boolean" ? [true, false] : []);
  // A value such as `On` needs its quotes.
  const inYaml = (value: Json) => stringifyYaml({ value }).slice("value:".length).trim();
  return values.map((value) => ({ label: String(value) || '""', apply: inYaml(value) }));
}

function keyOf(api: Api, field: Field, indent: number): Suggestion {
  const { name, shape, description, deprecated } = field;
  const below = `\n${" ".repeat(indent + 2)}`;
  const rest = { ref: below, map: below, array: `${below}- ` }[shape.type as string] ?? " ";
  const boost = requiredOnInput(field) ? 1 : deprecated ? -1 : 0;
  return {
    label: name,
    apply: `${name}:${rest}`,
    detail: typeLabel(shape, api),
    info: description,
    boost,
  };
}
