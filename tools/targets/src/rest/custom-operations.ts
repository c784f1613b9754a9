import {
  type Api,
  apiVersionOf,
  assembleApi,
  type Kind,
  kindIdentifier,
  type Operation,
  type Parameter,
  pascalCase,
  type Resource,
  reachableFrom,
  type Shape,
  type TypeId,
  versionPrefix,
} from "../kit/index.js";
import {
  BOOLEAN,
  DELETE_OPTIONS,
  INTEGER,
  oneOf,
  REQUEST_TYPES,
  ref,
  SCALE,
  STATUS,
  STRING,
} from "./request-types.js";

const PARAMETERS = {
  name: [STRING, "The object's name."],
  namespace: [STRING, "The namespace."],
  allowWatchBookmarks: [BOOLEAN, "Lets a watch send BOOKMARK events."],
  continue: [STRING, "The token from the page before."],
  dryRun: [oneOf("All"), "Checks the request and stores nothing."],
  fieldManager: [STRING, "Who makes the change. An apply patch needs it."],
  fieldSelector: [STRING, "Selects objects by their fields."],
  fieldValidation: [oneOf("Ignore", "Strict", "Warn"), "What to do about unknown fields."],
  force: [BOOLEAN, "Lets an apply patch take over fields from other managers."],
  gracePeriodSeconds: [INTEGER, "How long to wait before deleting."],
  labelSelector: [STRING, "Selects objects by their labels."],
  limit: [INTEGER, "The most objects in one page."],
  pretty: [STRING, "Indents the response when it is `true`."],
  propagationPolicy: [oneOf("Background", "Foreground", "Orphan"), "What becomes of dependents."],
  resourceVersion: [STRING, "The version to read at, or to watch from."],
  resourceVersionMatch: [oneOf("Exact", "NotOlderThan"), "How resourceVersion applies."],
  sendInitialEvents: [BOOLEAN, "Starts a watch with an event for each object that exists."],
  timeoutSeconds: [INTEGER, "How long the request may last."],
  watch: [BOOLEAN, "Streams changes, one JSON event a line, in place of a list."],
} satisfies Record<string, [Shape, string]>;

type Name = keyof typeof PARAMETERS;

const NAMES = Object.keys(PARAMETERS) as Name[];
const SELECT: Name[] = [
  "continue",
  "fieldSelector",
  "labelSelector",
  "limit",
  "resourceVersion",
  "resourceVersionMatch",
  "timeoutSeconds",
];
const WRITE: Name[] = ["dryRun", "fieldManager", "fieldValidation"];
const DELETE: Name[] = ["dryRun", "gracePeriodSeconds", "propagationPolicy"];

/** By `x-kubernetes-action`: the method, the first word of the id, and the query. */
const ACTIONS = {
  list: ["get", "list", [...SELECT, "allowWatchBookmarks", "sendInitialEvents", "watch"]],
  post: ["post", "create", WRITE],
  deletecollection: ["delete", "delete", [...SELECT, ...DELETE]],
  get: ["get", "read", ["resourceVersion"]],
  put: ["put", "replace", WRITE],
  patch: ["patch", "patch", [...WRITE, "force"]],
  delete: ["delete", "delete", DELETE],
} satisfies Record<string, [string, string, Name[]]>;

/** A strategic merge patch needs Go's struct tags, which custom resources do not have. */
const PATCH_TYPES = [
  "application/apply-patch+yaml",
  "application/json-patch+json",
  "application/merge-patch+json",
];

/**
 * Adds the operations that a server gives each custom resource, where the API lists none for it,
 * and the types that they and their errors need.
 */
export function withCustomOperations(api: Api): Api {
  const key = (kind: Operation["kind"]) => kind && `${apiVersionOf(kind)}/${kind.kind}`;
  const listed = new Set(api.operations.map((operation) => key(operation.kind)));
  const derived = api.kinds.flatMap((kind) =>
    kind.resource && !listed.has(key(kind))
      ? operationsOf(kind, kind.resource, api.parameters.length)
      : [],
  );
  const parameters = NAMES.map((name): Parameter => {
    const [shape, description] = PARAMETERS[name];
    const inPath = name === "name" || name === "namespace";
    return { name, in: inPath ? "path" : "query", shape, description };
  });

  // An OpenAPI document may have no ListMeta or ObjectMeta to build on.
  const types = { ...Object.fromEntries(REQUEST_TYPES.map((t) => [t.id, t])), ...api.types };
  const bodies = derived.flatMap(({ body }) => (body?.shape.type === "ref" ? [body.shape.id] : []));
  const errors = types["meta/v1/ListMeta"] ? [STATUS] : [];
  const needed = reachableFrom({ ...api, types }, [...errors, ...bodies]);
  return assembleApi({
    ...api,
    types: Object.values(types).filter(({ id }) => needed.has(id) || api.types[id]),
    operations: [...api.operations, ...derived],
    parameters: [...api.parameters, ...parameters],
  });
}

function operationsOf(kind: Kind, resource: Resource, firstParameter: number): Operation[] {
  const namespaced = resource.scope === "Namespaced";
  const root = `/apis/${apiVersionOf(kind)}`;
  const collection = `${root}${namespaced ? "/namespaces/{namespace}" : ""}/${resource.plural}`;
  const item = `${collection}/{name}`;
  const name = kindIdentifier(kind.kind);
  const subject = `${namespaced ? "Namespaced" : ""}${name}`;

  const operation = (
    action: keyof typeof ACTIONS,
    path: string,
    noun: string,
    type: TypeId = kind.type,
  ): Operation => {
    const [method, verb, query] = ACTIONS[action];
    const inPath = NAMES.filter((parameter) => path.includes(`{${parameter}}`));
    const bodies: Record<string, Operation["body"]> = {
      post: { shape: ref(type), contentTypes: [], required: true },
      put: { shape: ref(type), contentTypes: [], required: true },
      patch: { shape: ref(type), contentTypes: PATCH_TYPES, required: true },
      delete: { shape: ref(DELETE_OPTIONS), contentTypes: [] },
    };
    const statuses = { post: ["201"], patch: ["200", "201"], delete: ["200", "202"] }[method];
    const shape = ref(method === "delete" ? STATUS : type);
    return {
      id: `${verb}${pascalCase(kind.group)}${versionPrefix(kind.version)}${noun}`,
      method,
      path,
      action,
      kind: { group: kind.group, version: kind.version, kind: kind.kind },
      parameters: [...inPath, ...query, "pretty" as const].map(
        (parameter) => firstParameter + NAMES.indexOf(parameter),
      ),
      body: bodies[method],
      responses: (statuses ?? ["200"]).map((status) => ({ status, shape })),
    };
  };

  const readAndWrite = (path: string, noun: string, type?: TypeId) =>
    (["get", "put", "patch"] as const).map((action) => operation(action, path, noun, type));
  return [
    ...(namespaced
      ? [operation("list", `${root}/${resource.plural}`, `${name}ForAllNamespaces`, kind.list)]
      : []),
    operation("list", collection, subject, kind.list),
    operation("post", collection, subject),
    operation("deletecollection", collection, `Collection${subject}`),
    ...readAndWrite(item, subject),
    operation("delete", item, subject),
    ...resource.subresources.flatMap((subresource) =>
      readAndWrite(
        `${item}/${subresource}`,
        subject + pascalCase(subresource),
        subresource === "scale" ? SCALE : kind.type,
      ),
    ),
  ];
}
