// Where the server's validation departs from what the spec says of a type.
import { type ModelClass, type TypeInfo, typeInfo } from "@kindsmith/runtime/v1";
import requiredFields from "../server/required-fields.json" with { type: "json" };
import unlistedEnums from "../server/unlisted-enums.json" with { type: "json" };
import { oneOf } from "./checks.js";
import { withoutVersion } from "./defaults.js";
import type { Rules } from "./rule.js";
import { TABLES } from "./rules/index.js";
import { WARNINGS } from "./warnings/index.js";

/** A field that the server may discard before it validates, by class. */
export const DISCARDED: Record<string, string> = {
  V1NodeSpec: "configSource",
  V1PersistentVolumeClaimSpec: "dataSource",
};

/** Fields that older servers only decode, with the first minor that validates them. */
export const VALIDATED_SINCE: Record<string, Record<string, number>> = {
  V1StatefulSetSpec: { template: 34, volumeClaimTemplates: 34 },
};

export interface Traits {
  info: TypeInfo;
  /** Fields that must be given and not empty. */
  required: string[];
  /** Fields in which only what cannot be decoded is refused. */
  unjudged: (string | undefined)[];
  since: Record<string, number> | undefined;
  /** The enums that the spec did not list, the class's rules, and then its warnings. */
  rules: Rules[string][];
}

const known = new WeakMap<ModelClass, Traits>();

/** All that reading an object needs to know of its class, which is worked out at its first use. */
export function traitsOf(model: ModelClass): Traits {
  let traits = known.get(model);
  if (!traits) {
    traits = describe(typeInfo(model));
    known.set(model, traits);
  }
  return traits;
}

function describe(info: TypeInfo): Traits {
  const { name, fields, kind } = info;
  const general = withoutVersion(name);
  /** A class has the same name in every minor, and most tables know it without its version. */
  const entryIn = <T>(table: Record<string, T>) => table[name] ?? table[general];
  const lists = (table: Record<string, string[]>, field: string) => entryIn(table)?.includes(field);
  const isList = kind && !kind.plural && fields.has("items");
  const status = kind && "status";
  const required: string[] = [];
  const rules: Rules[string][] = [];
  fields.forEach((schema, field) => {
    const values = entryIn<Record<string, string[]>>(unlistedEnums)?.[field];
    if (values && schema.type === "string" && !schema.enum)
      rules.push({ [field]: oneOf(...values) });
    if (!schema.required && !lists(requiredFields.demanded, field)) return;
    // A missing number or boolean is zero or false to the server, so rules decide on those.
    if (isList || field === status || /^(integer|number|boolean)$/.test(schema.type)) return;
    if (!lists(requiredFields.waived, field) && !lists(requiredFields.mayBeEmpty, field)) {
      required.push(field);
    }
  });
  return {
    info,
    required,
    // Metadata is judged by its owner: in full for a kind, and in part for a template.
    unjudged: ["metadata", status, DISCARDED[name]],
    since: VALIDATED_SINCE[name],
    rules: rules.concat(...[...TABLES, ...WARNINGS].map((table) => entryIn(table) ?? [])),
  };
}
