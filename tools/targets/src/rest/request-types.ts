import {
  type Field,
  LIST_META,
  OBJECT_META,
  plainClassName,
  type Shape,
  type TypeDef,
  type TypeId,
} from "../kit/index.js";

export const STATUS: TypeId = "meta/v1/Status";
export const DELETE_OPTIONS: TypeId = "meta/v1/DeleteOptions";
export const SCALE: TypeId = "autoscaling/v1/Scale";

export const STRING: Shape = { type: "string" };
export const INTEGER: Shape = { type: "integer" };
export const BOOLEAN: Shape = { type: "boolean" };
export const ref = (id: TypeId): Shape => ({ type: "ref", id });
export const oneOf = (...values: string[]): Shape => ({ type: "string", enum: values });

/**
 * The types that requests for custom resources use and that no CRD refers to, so that an API read
 * from CRDs lacks them.
 */
export const REQUEST_TYPES: TypeDef[] = [
  type(STATUS, "The outcome of a request that failed, or that has no object to return.", {
    apiVersion: oneOf("v1"),
    code: INTEGER,
    details: ref("meta/v1/StatusDetails"),
    kind: oneOf("Status"),
    message: STRING,
    metadata: ref(LIST_META),
    reason: STRING,
    status: STRING,
  }),
  type("meta/v1/StatusDetails", "The object that a status is about, and what is wrong with it.", {
    causes: { type: "array", items: ref("meta/v1/StatusCause") },
    group: STRING,
    kind: STRING,
    name: STRING,
    retryAfterSeconds: INTEGER,
    uid: STRING,
  }),
  type("meta/v1/StatusCause", "One reason for a failure.", {
    field: STRING,
    message: STRING,
    reason: STRING,
  }),
  type(DELETE_OPTIONS, "How to delete an object.", {
    apiVersion: STRING,
    dryRun: { type: "array", items: STRING },
    gracePeriodSeconds: INTEGER,
    kind: STRING,
    preconditions: ref("meta/v1/Preconditions"),
    propagationPolicy: STRING,
  }),
  type("meta/v1/Preconditions", "What must hold of an object for it to be deleted.", {
    resourceVersion: STRING,
    uid: STRING,
  }),
  type(SCALE, "The number of replicas of an object.", {
    apiVersion: oneOf("autoscaling/v1"),
    kind: oneOf("Scale"),
    metadata: ref(OBJECT_META),
    spec: ref("autoscaling/v1/ScaleSpec"),
    status: ref("autoscaling/v1/ScaleStatus"),
  }),
  type("autoscaling/v1/ScaleSpec", "The replicas that are wanted.", { replicas: INTEGER }),
  type(
    "autoscaling/v1/ScaleStatus",
    "The replicas that there are.",
    { replicas: INTEGER, selector: STRING },
    ["replicas"],
  ),
];

function type(
  id: TypeId,
  description: string,
  shapes: Record<string, Shape>,
  required: string[] = [],
): TypeDef {
  const split = id.lastIndexOf("/");
  const [module, name] = [id.slice(0, split), id.slice(split + 1)];
  const fields = Object.entries(shapes).map(
    ([key, shape]): Field => ({ name: key, shape, required: required.includes(key) || undefined }),
  );
  return { id, module, name, className: plainClassName(module, name), description, fields };
}
