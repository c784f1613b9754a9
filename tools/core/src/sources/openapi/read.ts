import { stringifyJson } from "@kindsmith/runtime/v1";
import { formatPlace } from "../../input-error.js";
import type { Api, Kind, Operation, Resource, TypeDef } from "../../model/api.js";
import { assembleApi } from "../../model/assemble.js";
import { compact } from "../../model/compact.js";
import { nameBuiltInClasses } from "../../model/names/class-names.js";
import { apiVersionOf, leafOf, referencesOf } from "../../model/query.js";
import type { Node } from "../io/node.js";
import type { Observer } from "../observer.js";
import { pinKind } from "../schema/resource-fields.js";
import { SchemaReader, type Site } from "../schema/schema-reader.js";
import { type DefinitionName, nameDefinitions, WELL_KNOWN_SHAPES } from "./definition-names.js";
import { Definitions } from "./definitions.js";
import { definitionsIn, inOrder } from "./documents.js";
import { notDefined, reportLeftOut } from "./left-out.js";
import { readOperations } from "./operations.js";
import { resourceAt, resourcesIn } from "./resources.js";

export function isOpenApi(document: Node): boolean {
  if (!document.isObject) return false;
  // A kustomization or a chart's values may have such a key, with settings in it.
  return ["swagger", "openapi"].some((key) =>
    /^(string|number)$/.test(typeof document.get(key).value),
  );
}

/**
 * Reads OpenAPI v2 or v3 documents, such as a server's one document per group version, as one API.
 * Kinds that lead to a `$ref` to nowhere are left out, and the observer is told of them.
 *
 * @param skipped kinds and plurals to leave out, each after its group, because CRDs describe them better
 */
export function readOpenApi(
  given: Node[],
  skipped: ReadonlySet<string> = new Set(),
  observer: Observer = {},
): Api {
  const documents = inOrder(given);
  const definitions = new Definitions(definitionsIn(documents));
  const names = nameDefinitions(definitions.schemas);
  const isSkipped = (key: string) => {
    const gvk = names.get(key)?.gvk;
    return gvk !== undefined && skipped.has(`${gvk.group}/${gvk.kind}`);
  };
  const broken = definitions.findBroken(isSkipped);
  const siteOf = ({ module, name, custom }: DefinitionName): Site => ({
    module,
    path: [name],
    custom,
  });

  const missing = new Map<string, Node>();
  // A definition without fields is no type of its own: its shape stands wherever it is used.
  const inlining = new Set<string>();
  const reader: SchemaReader = new SchemaReader((reference) => {
    const key = definitions.keyOf(reference) ?? "";
    const [schema, name] = [definitions.schemas.get(key), names.get(key)];
    // Only an operation gets here with such a reference, and it is of use without that type.
    if (!key && !missing.has(reference.string())) missing.set(reference.string(), reference);
    if (!schema || !name || broken.has(key)) return { type: "any" };
    const known = WELL_KNOWN_SHAPES.get(key);
    if (known) return { ...known };
    if (isType(schema, name)) return { type: "ref", id: `${name.module}/${name.name}` };
    if (inlining.has(key)) return { type: "any" };
    inlining.add(key);
    const shape = reader.readShape(schema, siteOf(name));
    inlining.delete(key);
    return shape;
  });

  const kinds: Kind[] = [];
  const keys = new Map<string, string>();
  const { operations, parameters } = readOperations(documents, (schema) =>
    reader.readShape(schema, { module: "meta/v1", path: ["Body"], custom: false }),
  );
  const resources = resourcesIn(operations);
  for (const [key, schema] of definitions.schemas) {
    const name = names.get(key) as DefinitionName;
    const { gvk } = name;
    if (WELL_KNOWN_SHAPES.has(key) || !isType(schema, name)) continue;
    if (isSkipped(key) || broken.has(key)) continue;
    const type = reader.readType(schema, siteOf(name), name.custom && !!gvk && !isList(schema));
    if (keys.has(type.id)) schema.fail(`this and ${keys.get(type.id)} both define ${type.id}`);
    keys.set(type.id, key);
    if (!gvk) continue;
    pinKind(type, gvk);
    const resource = resources.get(`${apiVersionOf(gvk)}/${gvk.kind}`);
    kinds.push(compact({ ...gvk, type: type.id, resource, deprecated: type.deprecated }));
  }

  const types = reader.finish();
  const [first] = documents as [Node];
  const leftOut = [...broken.keys()].flatMap((key) => names.get(key)?.gvk ?? []);
  if (types.length === 0 || (kinds.length === 0 && leftOut.length > 0)) {
    const [, reference] = [...broken].find(([key]) => names.get(key)?.gvk) ?? [...broken][0] ?? [];
    reference?.fail(notDefined(reference));
  }
  reportLeftOut(broken, names, observer);
  for (const reference of missing.values()) {
    const cause = `${formatPlace(reference.place)}: ${notDefined(reference)}`;
    observer.onWarning?.(`${cause}, so the operations that name it take or give any value`);
  }
  if (types.length === 0) first.fail("this OpenAPI document defines no object types");
  nameBuiltInClasses(types.filter((type) => !type.custom));
  const api = assembleApi({
    kubernetes: /^v?(1\.\d\d+)/.exec(String(first.get("info").get("version").value))?.[1],
    types,
    kinds,
    operations: withoutKinds(operations, leftOut, resources).filter(
      ({ path }) => !skipped.has(resourceAt(path)),
    ),
    parameters,
  });
  for (const type of types) {
    const absent = referencesOf(type).find((id) => !api.types[id]);
    if (absent) first.fail(`${type.id} needs ${absent}, which is not defined`);
  }
  linkLists(api);
  return api;
}

/** Leaves out the operations on some kinds and on their subresources. */
function withoutKinds(
  operations: Operation[],
  kinds: NonNullable<DefinitionName["gvk"]>[],
  resources: Map<string, Resource>,
): Operation[] {
  const gone = new Set(
    kinds.map((gvk) => {
      const plural = resources.get(`${apiVersionOf(gvk)}/${gvk.kind}`)?.plural;
      return `${gvk.group}/${plural} ${gvk.version}`;
    }),
  );
  const versionIn = (path: string) => path.split("/")[path.startsWith("/api/") ? 2 : 3];
  return operations.filter(({ path }) => !gone.has(`${resourceAt(path)} ${versionIn(path)}`));
}

function isType(schema: Node, name: DefinitionName): boolean {
  return name.gvk !== undefined || schema.get("properties").entries().length > 0;
}

function isList(schema: Node): boolean {
  const metadata = stringifyJson(schema.get("properties").get("metadata").value ?? "");
  return metadata.includes(".ListMeta");
}

function linkLists(api: Api): void {
  const kinds = new Map(api.kinds.map((kind) => [kind.type, kind]));
  for (const list of api.kinds) {
    const items = (api.types[list.type] as TypeDef).fields.find((field) => field.name === "items");
    const leaf = items?.shape.type === "array" ? leafOf(items.shape) : undefined;
    const item = leaf?.type === "ref" && !list.resource ? kinds.get(leaf.id) : undefined;
    if (!item) continue;
    item.list = list.type;
    list.listOf = item.type;
  }
}
