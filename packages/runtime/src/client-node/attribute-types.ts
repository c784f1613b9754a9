import type { AttributeType, ModelClass, Schema, TypeInfo } from "../schema.js";

/** A type's `attributeTypeMap`, in client-node's words. */
export function attributeTypes(type: TypeInfo): AttributeType[] {
  return Array.from(type.fields, ([baseName, schema]) => ({
    name: schema.alias ?? baseName,
    baseName,
    type: typeName(schema),
    format: formatOf(schema),
  }));
}

function typeName({ type, items, model }: Schema): string {
  switch (type) {
    case "object":
      return (model as ModelClass).name;
    case "array":
      return `Array<${typeName(items as Schema)}>`;
    case "map":
      return items?.type === "any" ? "any" : `{ [key: string]: ${typeName(items as Schema)}; }`;
    case "integer":
      return "number";
    case "time":
      return "Date";
    case "micro-time":
      return "V1MicroTime";
    case "quantity":
      return "string";
    case "int-or-string":
      return "IntOrString";
    default:
      return type;
  }
}

function formatOf({ type, items, format = "" }: Schema): string {
  if (type === "time") return "date-time";
  if (type === "micro-time") return "date-time-micro";
  if (type === "int-or-string") return type;
  return items ? formatOf(items) : format;
}
