import type { Api, Json, Shape } from "@kindsmith/core/model/api";
import { requiredOnInput, typeOf } from "@kindsmith/core/model/query";

/** The shape of a list's item or an object's member, or nothing where the schema does not say. */
export function shapeOfMember(api: Api, shape: Shape, key: string): Shape | undefined {
  if (shape.type === "array") return shape.items;
  if (shape.type === "map") return shape.values;
  if (shape.type !== "ref") return undefined;
  return typeOf(api, shape.id).fields.find(({ name }) => name === key)?.shape;
}

/** What the server reads a null or a missing field of a built-in kind as. */
export function zeroValue(api: Api, shape: Shape): Json {
  switch (shape.type) {
    case "ref": {
      const required = typeOf(api, shape.id).fields.filter(requiredOnInput);
      return Object.fromEntries(required.map((each) => [each.name, zeroValue(api, each.shape)]));
    }
    case "array":
      return [];
    case "map":
    case "any":
      return {};
    case "boolean":
      return false;
    case "string":
      return "";
    case "quantity":
      return "0";
    case "time":
      return "0001-01-01T00:00:00Z";
    case "micro-time":
      return "0001-01-01T00:00:00.000000Z";
    default:
      return 0;
  }
}
