import { type Graph, type Members, optional, provided, required } from "./graph.js";

interface Schema {
  $ref?: string;
  definitions?: Record<string, Schema>;
  type?: string | string[];
  const?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
  allOf?: Schema[];
  anyOf?: Schema[];
  if?: Schema;
  then?: Schema;
}

/**
 * A JSON Schema's structure: the kinds that it picks among, their fields and the fields' types.
 * Whether a changed condition on a value is tighter is for the API diff to say.
 */
export function jsonSchemaShape(graph: Graph, document: Schema): number {
  const shapeOf = (schema: Schema): number => {
    const { $ref } = [schema, ...(schema.allOf ?? [])].find((part) => part.$ref) ?? {};
    if ($ref) {
      const name = decodeURIComponent($ref.replace("#/definitions/", ""));
      const target = $ref === "#" ? document : document.definitions?.[name];
      return target ? graph.defer(target, () => shapeOf(target)) : graph.add($ref);
    }

    const members: Members = new Map();
    for (const [name, property] of Object.entries(schema.properties ?? {})) {
      members.set(name, (schema.required?.includes(name) ? required : optional)(shapeOf(property)));
    }
    for (const choice of schema.allOf ?? []) {
      const [picked] = Object.values(choice.if?.properties ?? {});
      if (picked && choice.then) members.set(String(picked.const), provided(shapeOf(choice.then)));
    }
    const inner = schema.items ?? schema.additionalProperties;
    if (typeof inner === "object") members.set("0", required(shapeOf(inner)));
    // Where one alternative names no type, the whole names none.
    const alternatives = schema.anyOf?.every(({ type }) => type) ? schema.anyOf : [];
    const types = [schema.type ?? alternatives.flatMap(({ type }) => type ?? [])].flat();
    return graph.add(
      types
        .filter((type) => type !== "null")
        .sort()
        .join(),
      members,
    );
  };
  return shapeOf(document);
}
