import { Kind, Model } from "./base-classes.js";
import { addAlias, guardMicroTime } from "./client-node/accessors.js";
import type { ModelClass, Schema, TypeInfo, TypeOptions } from "./schema.js";
import { TYPE, toSchema } from "./type-info.js";

type Fields = Record<string, Schema | ModelClass>;

/**
 * Makes a generated class.
 *
 * @param fields called at the class's first use, so it may name classes that come later
 */
export function model(name: string, fields: () => Fields, options?: TypeOptions): ModelClass {
  let info: TypeInfo | undefined;
  // A module makes hundreds of these, and changing a class costs several times what making it does.
  const Class: typeof Model = anonymous(
    class extends (options?.kind ? Kind : Model) {
      static override get name() {
        return name;
      }

      [TYPE](): TypeInfo {
        info ??= { name, model: Class, fields: prepare(fields(), Class.prototype), ...options };
        return info;
      }
    },
  );
  return Class;
}

/** A bundler that keeps names would overwrite that of a class that is assigned to a variable. */
const anonymous = (Class: typeof Model) => Class;

/** Gives the fields' schemas, and adds the accessors that some of them need. */
function prepare(given: Fields, prototype: object): TypeInfo["fields"] {
  const fields = new Map<string, Schema>();
  for (const key of Object.keys(given)) {
    const schema = toSchema(given[key] as Schema | ModelClass);
    fields.set(key, schema);
    if (schema.type === "micro-time") guardMicroTime(prototype, key);
    if (schema.alias) addAlias(prototype, key, schema.alias);
  }
  return fields;
}
