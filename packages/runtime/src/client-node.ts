/**
 * An adapter that takes the serializer of `@kubernetes/client-node` out of its calls.
 *
 * @module
 */
import { encodeJsonPatch } from "./client-node/json-patch.js";
import { createSerializer, encode, parseJson, type Serializer, stringifyJson } from "./v1.js";

interface Request {
  getUrl(): string;
  getHttpMethod(): string;
  getBody(): unknown;
  setBody(body: string): void;
}

interface Response {
  httpStatusCode: number;
  headers: Record<string, string | undefined>;
  body: { text(): Promise<string> };
}

type Method = (...args: unknown[]) => unknown;

/** `CoreV1Api` and its kin. They make each request, and read each response, through these two. */
interface TypedClient {
  api: { requestFactory: object; responseProcessor: object };
}

/** `KubernetesObjectApi`, with the two methods that it offers to subclasses. */
interface ObjectClient {
  requestPromise(request: Request, ...rest: unknown[]): unknown;
  processResponse(response: Response, ...rest: unknown[]): unknown;
}

const RESOURCE_URL =
  /\/(?:api\/(v1)|apis\/([^/]+\/[^/]+))\/(?:namespaces\/[^/]+\/(?!status$|finalize$))?([^/]+)(?:\/[^/]+(?:\/(?:status|finalize|resize|ephemeralcontainers|approval))?)?$/;

/**
 * Wraps one of client-node's API clients so that nothing is lost on the way in or out: unknown
 * fields, `from`, nulls and microseconds all survive. Calls and their types stay client-node's.
 * Results are model instances, or plain JSON for a kind that none of the `modules` has.
 *
 * @example
 * ```ts
 * import * as models from "@kindsmith/models/v1.34";
 * const core = lossless(kubeConfig.makeApiClient(CoreV1Api), models);
 * ```
 *
 * @param modules the model classes to use, each as `import * as` gives them
 */
export function lossless<Client extends object>(client: Client, ...modules: object[]): Client {
  const serializer = createSerializer(...modules);
  const call = "requestPromise" in client ? callObjectClient : callTypedClient;
  if (call === callTypedClient && !(client as Partial<TypedClient>).api?.requestFactory) {
    throw new TypeError("lossless takes one of client-node's API clients, such as a CoreV1Api");
  }
  return new Proxy(client, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== "function" || name in Object.prototype) return member;
      return (...args: unknown[]) => call(target as never, String(name), args, serializer);
    },
  });
}

function callTypedClient(
  client: TypedClient,
  name: string,
  args: unknown[],
  serializer: Serializer,
) {
  const [parameters, ...rest] = args as [{ body?: unknown } | undefined, ...unknown[]];
  const body = parameters?.body ?? undefined;
  const api = derive(client.api, {
    requestFactory: around(client.api.requestFactory, async (original, inputs) => {
      const request = (await original(...inputs)) as Request;
      if (body !== undefined) request.setBody(stringifyJson(encodeBody(body, request, serializer)));
      return request;
    }),
    responseProcessor: around(client.api.responseProcessor, async (original, inputs) => {
      const response = inputs[0] as Response;
      if (!holdsJson(response)) return original(response);
      const text = await response.body.text();
      const info = await original(derive(response, { body: { text: async () => "null" } }));
      const replay = { text: async () => text };
      return Object.assign(info as object, { body: replay, data: decodeBody(text, serializer) });
    }),
  });
  const emptied = body === undefined ? parameters : { ...parameters, body: {} };
  return invoke(derive(client, { api }), name, [emptied, ...rest]);
}

function callObjectClient(
  client: ObjectClient,
  name: string,
  args: unknown[],
  serializer: Serializer,
) {
  const [object, ...rest] = args as [Record<string, object | undefined> | undefined, ...unknown[]];
  const sends = object && ["create", "replace", "patch"].includes(name);
  // client-node makes the URL from this, and fills in its default apiVersion and namespace.
  const head = sends && {
    apiVersion: object.apiVersion,
    kind: object.kind,
    metadata: { ...object.metadata },
  };
  const scoped = derive(client, {
    requestPromise(request: Request, ...more: unknown[]) {
      // The discovery requests that a call makes on the way have no body.
      if (head && request.getBody() !== undefined) {
        request.setBody(stringifyJson(serializer.encode({ ...object, ...head })));
      }
      return client.requestPromise.call(this, request, ...more);
    },
    async processResponse(response: Response, ...more: unknown[]) {
      if (!holdsJson(response)) return client.processResponse.call(this, response, ...more);
      return withMetadata(decodeBody(await response.body.text(), serializer), serializer);
    },
  });
  return invoke(scoped, name, head ? [head, ...rest] : args);
}

/** `KubernetesObjectApi` promises dates and `_continue` in the metadata of unknown kinds too. */
function withMetadata(result: unknown, serializer: Serializer): unknown {
  if (!result || Object.getPrototypeOf(result) !== Object.prototype) return result;
  const object = result as { kind?: unknown; metadata?: unknown; items?: unknown };
  const items = /List$/.test(String(object.kind)) && Array.isArray(object.items) && object.items;
  for (const item of items || []) withMetadata(item, serializer);
  if (object.metadata) {
    object.metadata = serializer.deserialize(
      object.metadata,
      items ? "V1ListMeta" : "V1ObjectMeta",
    );
  }
  return object;
}

/** A patch, or a literal without its `kind`, does not say what it is; the request's URL does. */
function encodeBody(body: unknown, request: Request, serializer: Serializer): unknown {
  if (typeof body !== "object") return serializer.serialize(body, "any");
  const [, core, named, plural] = RESOURCE_URL.exec(request.getUrl().split("?")[0] ?? "") ?? [];
  const model = serializer
    .kinds()
    .find((k) => k.apiVersion === (core ?? named) && k.plural === plural);
  if (Array.isArray(body)) {
    return plural && model ? encodeJsonPatch(model, body) : serializer.serialize(body, "any");
  }
  const { kind } = body as { kind?: string };
  const deletes = request.getHttpMethod() === "DELETE";
  const fits = plural && model && !deletes && (kind ?? model.kind) === model.kind;
  return fits ? encode(model, body as object) : serializer.encode(body as object);
}

function decodeBody(text: string, serializer: Serializer): unknown {
  const json = parseJson(text);
  if (typeof json !== "object" || json === null || Array.isArray(json)) return json;
  return serializer.decode(json);
}

function holdsJson({ httpStatusCode, headers }: Response): boolean {
  const success = httpStatusCode >= 200 && httpStatusCode <= 299;
  return success && /^application\/json\b/i.test(headers["content-type"] ?? "");
}

/** A view of an object with some members replaced. Each call gets its own, so calls can overlap. */
function derive<T extends object>(base: T, members: object): T {
  return Object.assign(Object.create(base), members);
}

/** A view of an object in which every method goes through `wrapper`. */
function around(target: object, wrapper: (original: Method, args: unknown[]) => unknown): object {
  return new Proxy(target, {
    get:
      (_, name) =>
      (...args: unknown[]) =>
        wrapper((...inputs) => invoke(target, String(name), inputs), args),
  });
}

function invoke(target: object, name: string, args: unknown[]): unknown {
  return (Reflect.get(target, name) as Method).apply(target, args);
}
