import { readFileSync } from "node:fs";
import Ajv from "ajv";

/** Compiles a schema file with Ajv's default strictness, where even a warning is an error. */
export function compileSchema(file, options = {}) {
  const fail = (message) => {
    throw new Error(`${file}: ${message}`);
  };
  const logger = { log: fail, warn: fail, error: fail };
  const ajv = new Ajv({ logger, inlineRefs: false, code: { optimize: false }, ...options });
  return ajv.compile(JSON.parse(readFileSync(file, "utf8")));
}
