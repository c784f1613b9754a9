import type { OpenAPI3, OperationObject, ParameterObject, SchemaObject } from "openapi-typescript";
import {
  apiVersionOf,
  groupBy,
  type Kind,
  moduleOf,
  type Operation,
  type Parameter,
  type Shape,
  type TypeDef,
} from "../kit/index.js";
import { PATCH_BODIES } from "./generic-types.js";
import { annotations, typeExpression } from "./openapi-typescript.js";
import { STATUS } from "./request-types.js";
import type { Schemas } from "./schemas.js";

const JSON_TYPE = "application/json";

/** The module that holds an operation. Those outside any group version are in `meta/v1`. */
export function moduleOfPath(path: string): string {
  const match = /^\/(?:api|apis\/([a-z0-9][a-z0-9.-]*))\/([a-z][a-z0-9-]*)(?:\/|$)/.exec(path);
  return match ? moduleOf({ group: match[1] ?? "", version: match[2] as string }) : "meta/v1";
}

/**
 * One group version as an OpenAPI document. It lists only JSON, as openapi-fetch merges the types
 * of all content types: beside a list, the watch stream would make `items` unreachable.
 */
export function openApiDocument(
  schemas: Schemas,
  types: TypeDef[],
  operations: Operation[],
): OpenAPI3 {
  const { api, kinds } = schemas.layout;
  const components = new Map(types.map((type) => [type.name, schemas.ofType(type)]));
  for (const type of types) {
    const name = `${type.name}WatchEvent`;
    if (!kinds.get(type.id)?.resource?.verbs.includes("watch") || components.has(name)) continue;
    components.set(name, watchEvent(schemas, type.id));
  }
  const ids = groupBy(operations, (operation) => operation.id);
  const paths = [...groupBy(operations, (operation) => operation.path)].map(([path, group]) => {
    const methods = group.map((operation) => {
      const kind = api.kinds.find((each) => isSameKind(each, operation.kind));
      // Kinds such as `Job` and `JobStatus` can spell the same id.
      const { id, method } = operation;
      const operationId = ids.get(id)?.length === 1 ? id : `${method} ${path}`;
      return [method, { operationId, ...operationObject(schemas, operation, kind) }];
    });
    return [path, Object.fromEntries(methods)];
  });
  return {
    openapi: "3.1.0",
    info: { title: "", version: "" },
    paths: Object.fromEntries(paths),
    components: { schemas: Object.fromEntries(components) },
  };
}

function operationObject(schemas: Schemas, operation: Operation, kind?: Kind): OperationObject {
  const { api } = schemas.layout;
  const { body, action } = operation;
  const parameters = operation.parameters.map((index) =>
    parameterObject(schemas, api.parameters[index] as Parameter),
  );
  const patches = action === "patch" ? patchBodies(schemas, operation) : [];
  if (patches.length > 0) {
    const schema = { type: "string" as const, enum: patches.map(([contentType]) => contentType) };
    parameters.push({ name: "Content-Type", in: "header", schema });
  }
  const responses = operation.responses.flatMap(({ status, shape }) => {
    if (!status.startsWith("2")) return [];
    const contentType = shape?.type === "string" ? "text/plain" : JSON_TYPE;
    const schema = shape && responseSchema(schemas, shape, action, kind);
    return [[status, { content: schema && { [contentType]: { schema } } }]];
  });
  const failure = { content: { [JSON_TYPE]: { schema: typeExpression(statusType(schemas)) } } };
  const watchPath = isWatch(action) && "Use the watch parameter of the list operation.";
  return {
    ...annotations({ ...operation, deprecated: watchPath || kind?.deprecated }),
    parameters,
    requestBody: body && {
      required: body.required,
      content: Object.fromEntries(
        patches.length > 0 ? patches : [[JSON_TYPE, { schema: schemas.ofShape(body.shape) }]],
      ),
    },
    responses: { ...Object.fromEntries(responses), default: failure },
  };
}

function parameterObject(schemas: Schemas, parameter: Parameter): ParameterObject {
  // Each operation repeats its parameters, and a list's descriptions alone are 6 kB.
  const summary = parameter.description?.split(/(?<=\.)\s/)[0];
  return {
    name: parameter.name,
    in: parameter.in,
    required: parameter.required,
    ...annotations({ description: parameter.in === "query" ? summary : undefined }),
    schema: schemas.ofShape(parameter.shape),
  };
}

/** A patch changes the object that it returns, whatever the spec says of its body. */
function patchBodies(schemas: Schemas, operation: Operation): [string, { schema: SchemaObject }][] {
  const subject = operation.responses[0]?.shape;
  if (subject?.type !== "ref") return [];
  return [...PATCH_BODIES].flatMap(([contentType, generic]) => {
    if (!operation.body?.contentTypes.includes(contentType)) return [];
    const parameters = generic === "JsonPatch" ? [] : [schemas.name(subject.id)];
    return [[contentType, { schema: typeExpression(schemas.generic(generic, ...parameters)) }]];
  });
}

function responseSchema(schemas: Schemas, shape: Shape, action?: string, kind?: Kind) {
  if (kind && isWatch(action)) return watchEvent(schemas, kind.type);
  // The spec promises a Status. The server sends the list of what it deleted, or the one object
  // while finalizers hold it.
  const deleted = action === "delete" ? kind?.type : action === "deletecollection" && kind?.list;
  if (deleted && shape.type === "ref" && shape.id === STATUS) {
    return typeExpression(`${schemas.name(deleted)} | ${schemas.name(STATUS)}`);
  }
  return schemas.ofShape(shape);
}

function watchEvent(schemas: Schemas, id: string): SchemaObject {
  return typeExpression(schemas.generic("WatchEvent", schemas.name(id), statusType(schemas)));
}

function statusType(schemas: Schemas): string {
  return schemas.layout.api.types[STATUS] ? schemas.name(STATUS) : "unknown";
}

function isWatch(action: string | undefined): boolean {
  return action === "watch" || action === "watchlist";
}

function isSameKind(kind: Kind, other: Operation["kind"]): boolean {
  return kind.kind === other?.kind && apiVersionOf(kind) === apiVersionOf(other);
}
