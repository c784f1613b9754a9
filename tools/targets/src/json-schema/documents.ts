import {
  apiVersionOf,
  GENERATED_NOTICE,
  groupBy,
  type Kind,
  type OutputFile,
  stringifyJson,
} from "../kit/index.js";
import type { Definitions } from "./definitions.js";
import { implies, type JsonSchema } from "./json-schema.js";

/** The schema of one kind. */
export function kindSchema(definitions: Definitions, kind: Kind): JsonSchema {
  return {
    title: `${apiVersionOf(kind)} ${kind.kind}`,
    type: "object",
    allOf: [definitions.reference(kind.type)],
    definitions: definitions.reachableFrom([kind.type]),
  };
}

/**
 * A schema that picks among kinds by `apiVersion` and `kind`. It uses conditions and not `oneOf`,
 * so that an error is about the kind that was meant. An empty YAML document passes.
 *
 * @param others whether other groups pass unchecked, as one file often mixes built-in and custom
 *   resources. A version or a kind that a known group does not have never passes.
 */
export function choiceSchema(
  definitions: Definitions,
  kinds: Kind[],
  title: string,
  others: boolean,
): JsonSchema {
  const byVersion = groupBy(kinds, apiVersionOf);
  const versions = [...byVersion].map(([apiVersion, members]) => {
    const names = members.map((kind) => kind.kind);
    const choices = members.map((kind) =>
      implies(has("kind", kind.kind), definitions.reference(kind.type)),
    );
    // kubectl takes any objects in a `v1` List, which is in no spec.
    if (others && apiVersion === "v1" && !names.includes("List")) {
      names.push("List");
      const items = { type: ["array", "null"], items: { $ref: "#" } };
      choices.push(implies(has("kind", "List"), { properties: { items } }));
    }
    const properties = { kind: { enum: names } };
    return implies(has("apiVersion", apiVersion), { properties, allOf: choices });
  });

  const known = { enum: [...byVersion.keys()] };
  return {
    title,
    type: ["object", "null"],
    properties: {
      apiVersion: { type: "string", ...(others ? { anyOf: [known, otherGroups(kinds)] } : known) },
      kind: { type: "string" },
    },
    required: ["apiVersion", "kind"],
    allOf: versions,
    definitions: definitions.reachableFrom(kinds.map((kind) => kind.type)),
  };
}

/** A file that needs no other. It is not indented, which would add half to its size. */
export function schemaFile(path: string, schema: JsonSchema): OutputFile {
  const head = { $schema: "http://json-schema.org/draft-07/schema#", $comment: GENERATED_NOTICE };
  return { path, content: `${stringifyJson({ ...head, ...schema })}\n` };
}

/** Matches the `apiVersion` of any group that is not among these kinds'. */
function otherGroups(kinds: Kind[]): JsonSchema {
  const groups = new Set(kinds.map((kind) => kind.group.replaceAll(".", "\\.")));
  // Only built-in groups have no dot, so beside the core group such a name is a mistake.
  const pattern = groups.delete("") ? "\\..*/" : undefined;
  return { pattern, not: { pattern: `^(${[...groups].join("|")})/` } };
}

function has(key: string, value: string): JsonSchema {
  return { type: "object", properties: { [key]: { const: value } }, required: [key] };
}
