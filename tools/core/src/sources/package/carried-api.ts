// Reads the parts of the API model that a generated package carries. A package may be anyone's, and
// names in it become paths and identifiers, so all of it is checked.

import { isDeepStrictEqual } from "node:util";
import { COMBINATIONS, FLAGS, NUMBER_BOUNDS, SIZE_BOUNDS } from "@kindsmith/runtime/internal";
import * as v from "valibot";
import { InputError } from "../../input-error.js";
import type { Api, Kind, Operation, Parameter, TypeDef } from "../../model/api.js";
import { type ApiParts, assembleApi } from "../../model/assemble.js";
import { apiVersionOf, leafOf } from "../../model/query.js";
import { checkFormatVersion } from "../io/format-version.js";
import type { Node } from "../io/node.js";
import { DAMAGED } from "./recognize.js";

const matching = (pattern: RegExp) => v.pipe(v.string(), v.regex(pattern));
const optional = (names: readonly string[], schema: v.GenericSchema) =>
  Object.fromEntries(names.map((name) => [name, v.optional(schema)]));
const list = (schema: v.GenericSchema) => v.optional(v.array(schema));

const [text, flag, strings] = [v.string(), v.boolean(), v.array(v.string())];
const word = matching(/^\w[\w.-]*$/);
const path = matching(/^\w[\w.-]*(\/[\w$][\w$.-]*)*$/);
const identifier = matching(/^[A-Za-z_$][\w$]*$/);
const names = { group: matching(/^(\w[\w.-]*)?$/), version: word, kind: word };

const branch: v.GenericSchema = v.lazy(() => checks);
const checks: v.GenericSchema = v.object({
  ...optional(NUMBER_BOUNDS, v.union([v.number(), v.bigint()])),
  ...optional(SIZE_BOUNDS, v.number()),
  ...optional(FLAGS, flag),
  ...optional(COMBINATIONS, v.array(branch)),
  ...optional(["not", "items"], branch),
  ...optional(["pattern", "type", "format"], text),
  required: v.optional(strings),
  enum: list(v.unknown()),
  properties: v.optional(v.record(text, branch)),
  rules: list(v.object({ rule: text })),
});

const SCALARS = ["string", "integer", "number", "boolean", "time", "micro-time", "quantity"];
const refinements = {
  ...optional(["format", "listType", "mapType"], text),
  enum: list(v.unknown()),
  nullable: v.optional(flag),
  mapKeys: v.optional(strings),
  checks: v.optional(checks),
};
const inner: v.GenericSchema = v.lazy(() => shape);
const shape: v.GenericSchema = v.variant("type", [
  v.object({ ...refinements, type: v.picklist([...SCALARS, "int-or-string", "any"]) }),
  v.object({ ...refinements, type: v.literal("array"), items: inner }),
  v.object({ ...refinements, type: v.literal("map"), values: inner }),
  v.object({ ...refinements, type: v.literal("ref"), id: path }),
]);

const prose = optional(["description", "deprecated"], text);
const part = v.object({
  kubernetes: v.optional(matching(/^1\.\d+$/)),
  types: v.array(
    v.object({
      ...{ id: path, module: path, name: identifier, className: identifier, ...prose },
      fields: v.array(v.object({ name: text, shape, ...prose })),
      checks: v.optional(checks),
    }),
  ),
  kinds: v.array(
    v.object({
      ...{ ...names, type: path, ...optional(["list", "listOf"], path), ...prose },
      resource: v.optional(
        v.object({
          plural: word,
          scope: v.picklist(["Namespaced", "Cluster"]),
          verbs: strings,
          subresources: strings,
        }),
      ),
    }),
  ),
  unserved: list(v.object(names)),
  parameters: list(v.object({ name: text, in: v.picklist(["path", "query"]), shape })),
  operations: list(
    v.object({
      ...{ id: text, method: word, path: text, parameters: v.array(v.number()) },
      kind: v.optional(v.object(names)),
      body: v.optional(v.object({ shape, contentTypes: strings })),
      responses: v.array(v.object({ status: text, shape: v.optional(shape) })),
    }),
  ),
});

/**
 * One API of the parts that packages carry.
 *
 * @param base the API of the other sources, whose metadata types count where both have them
 */
export function readCarriedApi(documents: Node[], base: Api | undefined): Api {
  const types = new Map<string, TypeDef>(Object.entries(base?.types ?? {}));
  const kinds = new Map<string, Kind>(base?.kinds.map((kind) => [kind.type, kind]));
  const operations = new Map<string, Operation>(base?.operations.map((it) => [it.id, it]));
  const unserved = [...(base?.unserved ?? [])];
  const parameters: Parameter[] = [...(base?.parameters ?? [])];
  let kubernetes = base?.kubernetes;
  const parts = documents.map((document) => [document.origin.file, partIn(document)] as const);
  for (const [file, each] of parts) {
    kubernetes ??= each.kubernetes;
    for (const type of each.types) {
      const other = types.get(type.id);
      if (!other || (other.borrowed && !type.borrowed)) types.set(type.id, type);
      else if (!type.borrowed && type.module !== "meta/v1" && !isDeepStrictEqual(type, other))
        throw new InputError(`another source describes ${type.id} differently; name one`, { file });
    }
    for (const kind of each.kinds ?? []) kinds.set(kind.type, kind);
    unserved.push(...(each.unserved ?? []));
    for (const operation of each.operations ?? []) {
      const indexes = operation.parameters.map((index) => index + parameters.length);
      operations.set(operation.id, { ...operation, parameters: indexes });
    }
    parameters.push(...(each.parameters ?? []));
  }
  for (const [file, each] of parts)
    if (!idsIn(each).every((id) => types.has(id))) throw new InputError(DAMAGED, { file });
  return assembleApi({
    ...{ kubernetes, parameters, types: types.values(), kinds: [...kinds.values()] },
    unserved: [...new Map(unserved.map((it) => [`${apiVersionOf(it)} ${it.kind}`, it])).values()],
    operations: [...operations.values()],
  });
}

function partIn(document: Node): ApiParts {
  checkFormatVersion(document, "formatVersion");
  const [issue] = v.safeParse(part, document.value, { abortEarly: true }).issues ?? [];
  if (!issue) return document.value as ApiParts;
  throw new InputError(DAMAGED, { file: document.origin.file, path: v.getDotPath(issue) ?? "" });
}

/** The types that a part refers to. */
function idsIn({ types, kinds = [], operations = [] }: ApiParts): string[] {
  const shapes = [
    ...[...types].flatMap(({ fields }) => fields),
    ...operations.flatMap(({ body, responses }) => [body, ...responses]),
  ].flatMap((holder) => (holder?.shape ? leafOf(holder.shape) : []));
  return [
    ...shapes.flatMap((leaf) => (leaf.type === "ref" ? leaf.id : [])),
    ...kinds.flatMap(({ type, list, listOf }) => [type, list ?? type, listOf ?? type]),
  ];
}
