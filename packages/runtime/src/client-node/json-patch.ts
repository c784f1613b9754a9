import { encode, type ModelClass, model, type Schema, typeInfo } from "../v1.js";

/** Encodes a JSON Patch for an object of the given class, each value as the field at its path. */
export function encodeJsonPatch(target: ModelClass, operations: unknown[]): unknown[] {
  return operations.map((operation) => {
    const { path } = (operation ?? {}) as { path?: unknown };
    const value = (typeof path === "string" && schemaAt(target, path)) || { type: "any" };
    return encode(
      model("Operation", () => ({ value })),
      operation as never,
    );
  });
}

function schemaAt(target: ModelClass, pointer: string): Schema | undefined {
  let schema: Schema | undefined = { type: "object", model: target };
  for (const step of pointer.split("/").slice(1)) {
    const name = step.replaceAll("~1", "/").replaceAll("~0", "~");
    schema = schema?.model ? typeInfo(schema.model).fields.get(name) : schema?.items;
  }
  return schema;
}
