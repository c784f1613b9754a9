import { InputError } from "@kindsmith/core/input-error";
import type { Api } from "@kindsmith/core/model/api";
import { modelClasses } from "@kindsmith/core/model/runtime-classes";
import { crdOfJsonSchema } from "@kindsmith/core/sources/crd/from-json-schema";
import { readCrds } from "@kindsmith/core/sources/crd/read";
import { findJsonSchema } from "@kindsmith/core/sources/schema-location";
import type { Known } from "./check-object.js";

/** A kind from its JSON Schema, if there is one, or why that cannot be had. */
export async function readJsonSchema(
  locations: string[],
  apiVersion: string,
  name: string,
  base: Api,
): Promise<Known | InputError | undefined> {
  try {
    const schema = await findJsonSchema(locations, apiVersion, name);
    if (!schema) return undefined;
    const api = readCrds([crdOfJsonSchema(schema, apiVersion, name)], base);
    const classOf = modelClasses(api);
    const kind = api.kinds.find(({ resource }) => resource);
    return kind && { kind, model: () => classOf(kind.type) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return new InputError(`cannot read the schema of ${apiVersion} ${name}: ${error.message}`);
  }
}
