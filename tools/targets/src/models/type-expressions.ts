import { acceptsNull, literalType, type ModuleFile, type Shape } from "../kit/index.js";
import type { Layout } from "./layout.js";

/** What an instance holds, or the wider form that a constructor takes. */
export type Side = "instance" | "init";

/** The members of the union that is a shape's type. */
export function typeMembers(shape: Shape, side: Side, layout: Layout, file: ModuleFile): string[] {
  const members = shape.enum && shape.type !== "ref" ? shape.enum.map(literalType) : plain();
  const addNull = acceptsNull(shape) && !members.includes("null") && !members.includes("any");
  return addNull ? [...members, "null"] : members;

  function plain(): string[] {
    switch (shape.type) {
      case "ref": {
        const type = layout.original(shape.id);
        const wide = side === "init" && layout.isWidened(type.id);
        return [file.symbol(layout.homeOf(type), wide ? layout.initName(type) : type.className)];
      }
      case "array": {
        const items = typeMembers(shape.items, side, layout, file);
        const text = items.join(" | ");
        return [items.length > 1 || text.startsWith("-") ? `(${text})[]` : `${text}[]`];
      }
      case "map":
        return [`{ [key: string]: ${typeMembers(shape.values, side, layout, file).join(" | ")} }`];
      case "time":
      case "micro-time":
        return side === "init" ? [file.global("Date"), "string"] : [file.global("Date")];
      case "quantity":
        return side === "init" ? ["string", "number"] : ["string"];
      case "int-or-string":
        return ["number", "string"];
      case "integer":
        return ["number"];
      default:
        return [shape.type];
    }
  }
}
