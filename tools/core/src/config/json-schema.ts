import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import type * as v from "valibot";
import { configIn } from "./config.js";

/** The config's JSON Schema, for editors. */
export function configJsonSchema(): JsonSchema {
  return { ...convert(configIn(".")), title: "kindsmith.config.json" };
}

function convert(reader: v.GenericSchema): JsonSchema {
  return toJsonSchema(reader, {
    // Transformations and rules across values have no counterpart, and are left to the reader.
    errorMode: "ignore",
    overrideSchema({ valibotSchema }) {
      if (valibotSchema.type !== "map") return undefined;
      const { key, value } = valibotSchema as v.MapSchema<
        v.GenericSchema,
        v.GenericSchema,
        undefined
      >;
      const part = (each: v.GenericSchema) => ({ ...convert(each), $schema: undefined });
      return { type: "object", propertyNames: part(key), additionalProperties: part(value) };
    },
  });
}
