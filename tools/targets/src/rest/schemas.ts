import type { SchemaObject } from "openapi-typescript";
import {
  type Api,
  acceptsNull,
  isExtensible,
  type Kind,
  type ModuleFile,
  requiredOnInput,
  type ScalarType,
  type Shape,
  stringLiteral,
  type TypeDef,
  type TypeId,
  typeOf,
} from "../kit/index.js";
import { GENERICS } from "./generic-types.js";
import { annotations, typeExpression } from "./openapi-typescript.js";

/** What the modules of one edition share. */
export interface Layout {
  api: Api;
  pathOf(module: string): string;
  kinds: Map<TypeId, Kind>;
  /** For each repeated type, the one that stands for it. */
  aliases: Map<TypeId, TypeId>;
}

const SCALARS: Record<ScalarType, object> = {
  string: { type: "string" },
  integer: { type: "integer" },
  number: { type: "number" },
  boolean: { type: "boolean" },
  time: { type: "string" },
  "micro-time": { type: "string" },
  quantity: { type: ["string", "number"] },
  "int-or-string": { type: ["integer", "string"] },
  any: {},
};

/** Writes shapes as the OpenAPI schemas of one module, which imports the types of others. */
export class Schemas {
  constructor(
    readonly layout: Layout,
    private readonly file: ModuleFile,
  ) {}

  ofType(type: TypeDef): SchemaObject {
    const original = this.layout.aliases.get(type.id);
    if (original) return this.ofShape({ type: "ref", id: original });
    // The server cannot decode a custom resource without these, and always sends them.
    const identity = type.custom && this.layout.kinds.has(type.id) ? ["apiVersion", "kind"] : [];
    return {
      type: "object",
      ...annotations(type),
      properties: Object.fromEntries(
        type.fields.map((field) => [
          field.name,
          {
            ...this.ofShape(field.shape),
            ...annotations({
              ...field,
              default: field.shape.default,
              extensible: isExtensible(field),
            }),
          },
        ]),
      ),
      required: [...identity, ...type.fields.filter(requiredOnInput).map((field) => field.name)],
      additionalProperties: type.open,
    };
  }

  ofShape(shape: Shape): SchemaObject {
    const nullable = acceptsNull(shape) || undefined;
    if (shape.type === "ref") return typeExpression(this.name(shape.id), nullable);
    if (shape.type === "map") {
      return { type: "object", additionalProperties: this.ofShape(shape.values), nullable };
    }
    const structure =
      shape.type === "array"
        ? { type: "array", items: this.ofShape(shape.items) }
        : SCALARS[shape.type];
    // An integer past 2^53 has no literal type among the numbers.
    const values = shape.enum?.some((value) => typeof value === "bigint") ? undefined : shape.enum;
    return { ...structure, enum: values, nullable } as SchemaObject;
  }

  /** The TypeScript expression for a type. */
  name(id: TypeId): string {
    const { module, name } = typeOf(this.layout.api, id);
    const components = this.file.symbol({ file: this.layout.pathOf(module) }, "components");
    return `${components}["schemas"][${stringLiteral(name)}]`;
  }

  /** The TypeScript expression for one of the generic types. */
  generic(name: string, ...parameters: string[]): string {
    const list = parameters.length > 0 ? `<${parameters.join(", ")}>` : "";
    return this.file.symbol({ file: GENERICS }, name) + list;
  }
}
