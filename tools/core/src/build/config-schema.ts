// Prints the config's JSON Schema.
import { configJsonSchema } from "../config/json-schema.js";

process.stdout.write(`${JSON.stringify(configJsonSchema(), null, 2)}\n`);
