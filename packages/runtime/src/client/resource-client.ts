import { encodeJsonPatch } from "../client-node/json-patch.js";
import { backoff, pause } from "../internal-http.js";
import { encode, type JsonObject, type ModelClass } from "../v1.js";
import { changedBy, changedFields, isFromServer, patchedFields } from "./change.js";
import { Collection, type StoredObject, selectorQuery } from "./collection.js";
import { ApiError, isAbsent, isApiError, isConflict } from "./errors.js";
import { startInformer } from "./informer.js";
import { logLines, logRequest } from "./logs.js";
import type {
  ApplyOptions,
  CallOptions,
  DeleteCollectionOptions,
  DeleteOptions,
  InformerOptions,
  ListOptions,
  LogOptions,
  TokenOptions,
  WaitOptions,
  WatchOptions,
  WriteOptions,
} from "./options.js";
import type { Change } from "./resource-types.js";
import { decodeScale } from "./scale.js";
import { has, type Part, requirePart, requireStored } from "./subresources.js";
import { describe, type Request, type Transport } from "./transport.js";
import { isConditionTrue, waitUntil } from "./wait.js";
import { watchChanges } from "./watch.js";

const MERGE_PATCH = "application/merge-patch+json";
const LONGEST_CONFLICT_DELAY = 500;

/** The calls for one kind. `Resource` gives their types and says what each does. */
export class ResourceClient {
  readonly #collection: Collection;
  readonly #transport: Transport;

  constructor(transport: Transport, model: ModelClass, namespace: string | undefined) {
    this.#transport = transport;
    this.#collection = new Collection(transport, model, namespace);
  }

  async get(name: string, options: CallOptions = {}) {
    return this.#collection.decode(await this.#read("", name, options));
  }

  find(name: string, options?: CallOptions) {
    return this.get(name, options).catch(ignoreAbsent);
  }

  list(options: ListOptions = {}) {
    return this.#collection.list(options, (json) => this.#collection.decode(json));
  }

  async *pages(options: ListOptions = {}) {
    for await (const { items, metadata } of this.#collection.pages(options)) {
      yield { items: items.map((json) => this.#collection.decode(json)), metadata };
    }
  }

  async create(object: object, options: WriteOptions = {}) {
    const body = this.#encodeWhole(object);
    const path = this.#collection.homePath(options.namespace, body.metadata?.namespace);
    return this.#collection.decode(await this.#write({ method: "POST", path, body }, options));
  }

  replace(object: object, options: WriteOptions = {}) {
    return this.#replace("", object, options);
  }

  replaceStatus(object: object, options: WriteOptions = {}) {
    return this.#replace("status", object, options);
  }

  update(target: string | StoredObject, change: Change<StoredObject>, options: WriteOptions = {}) {
    return this.#update("", target, change, options);
  }

  updateStatus(
    target: string | StoredObject,
    change: Change<StoredObject>,
    options: WriteOptions = {},
  ) {
    return this.#update("status", target, change, options);
  }

  apply(object: object, options: ApplyOptions = {}) {
    return this.#apply("", object, options);
  }

  applyStatus(object: object, options: ApplyOptions = {}) {
    return this.#apply("status", object, options);
  }

  patch(name: string, patch: object, options: WriteOptions = {}) {
    return this.#patch("", name, patch, MERGE_PATCH, options);
  }

  patchStatus(name: string, patch: object, options: WriteOptions = {}) {
    return this.#patch("status", name, patch, MERGE_PATCH, options);
  }

  async strategicPatch(name: string, patch: object, options: WriteOptions = {}) {
    const { info, kind } = this.#collection;
    if (info.custom) {
      throw new TypeError(
        `${kind} is a custom kind, so takes no strategic patch; use patch or apply`,
      );
    }
    return this.#patch("", name, patch, "application/strategic-merge-patch+json", options);
  }

  async getScale(name: string, options: CallOptions = {}) {
    return decodeScale(this.#collection.info, await this.#read("scale", name, options));
  }

  async scale(name: string, replicas: number, options: WriteOptions = {}) {
    // In JSON, NaN would be null, which removes the field and so scales to zero.
    if (!Number.isInteger(replicas)) throw new TypeError("replicas must be a whole number");
    const path = this.#path("scale", name, options);
    const body = { spec: { replicas } };
    const request = { method: "PATCH", path, body, contentType: MERGE_PATCH } as const;
    return decodeScale(this.#collection.info, await this.#write(request, options));
  }

  async delete(name: string, options: DeleteOptions = {}) {
    const [body, { signal }] = [deleteOptions(options), options];
    const path = this.#path("", name, options);
    const sent = this.#transport.json({ method: "DELETE", path, body, signal });
    const json = await (options.ignoreNotFound ? sent.catch(ignoreAbsent) : sent);
    const { kind, apiVersion } = (json ?? {}) as Partial<StoredObject>;
    const isObject = kind === this.#collection.kind && apiVersion === this.#collection.apiVersion;
    return isObject ? this.#collection.decode(json) : undefined;
  }

  async deleteCollection(options: DeleteCollectionOptions = {}) {
    const path = this.#collection.homePath(options.namespace);
    const [query, body] = [selectorQuery(options), deleteOptions(options)];
    // A selector that was taken from an object, such as a Service, may be missing there.
    const isSelective = "labelSelector" in options || "fieldSelector" in options;
    if (isSelective && !query.labelSelector && !query.fieldSelector) {
      throw new TypeError("the selector is empty; to delete every object, give none");
    }
    await this.#transport.text({ method: "DELETE", path, query, body, signal: options.signal });
  }

  async waitFor(name: string, condition: string | Change<StoredObject>, options: WaitOptions = {}) {
    const isType = typeof condition === "string";
    const test = (object: StoredObject | undefined) =>
      object && (isType ? isConditionTrue(object, condition) : condition(object));
    return waitUntil(this.#collection, name, test, isType ? condition : "as wanted", options);
  }

  async waitForDeletion(name: string, options: WaitOptions = {}) {
    await waitUntil(this.#collection, name, (object) => !object, "deleted", options);
  }

  async logs(name: string, options: LogOptions = {}) {
    return this.#transport.text(logRequest(this.#path("log", name, options), options));
  }

  async *streamLogs(name: string, options: LogOptions & { follow?: boolean } = {}) {
    const request = logRequest(this.#path("log", name, options), options);
    yield* logLines(this.#transport, request, options.follow ?? true);
  }

  async evict(name: string, options: DeleteOptions = {}) {
    const path = this.#path("eviction", name, options);
    const type = { apiVersion: "policy/v1", kind: "Eviction" };
    const body = { ...type, metadata: { name }, deleteOptions: deleteOptions(options) };
    const isFinal = (text: string) => text.includes("DisruptionBudget");
    const sent = this.#transport.text({
      method: "POST",
      path,
      body,
      isFinal,
      signal: options.signal,
    });
    await (options.ignoreNotFound ? sent.catch(ignoreAbsent) : sent);
  }

  async createToken(name: string, options: TokenOptions = {}) {
    const { audiences, expirationSeconds, boundObjectRef, signal } = options;
    const path = this.#path("token", name, options);
    const type = { apiVersion: "authentication.k8s.io/v1", kind: "TokenRequest" };
    const body = { ...type, spec: { audiences, expirationSeconds, boundObjectRef } };
    const json = await this.#transport.json({ method: "POST", path, body, signal });
    const { status } = json as { status: { token: string; expirationTimestamp: string } };
    return { token: status.token, expirationTimestamp: new Date(status.expirationTimestamp) };
  }

  async *watch(options: WatchOptions = {}) {
    for await (const events of watchChanges(this.#collection, new Map(), options)) {
      for (const event of events) {
        if (options.signal?.aborted) return;
        yield event;
      }
    }
  }

  informer(options: InformerOptions = {}) {
    return startInformer(this.#collection, options);
  }

  async #replace(part: Part, object: object, options: WriteOptions) {
    const body = this.#encodeWhole(object);
    const path = this.#path(part, body.metadata?.name, options, body.metadata?.namespace);
    return this.#writeChecked(part, { method: "PUT", path, body }, options);
  }

  async #update(
    part: Part,
    target: string | StoredObject,
    change: Change<StoredObject>,
    options: WriteOptions,
  ) {
    requirePart(this.#collection, part);
    const known = typeof target === "object" ? target : undefined;
    const path = this.#path("", known?.metadata.name ?? target, options, known?.metadata.namespace);
    const request = { method: "GET", path, signal: options.signal } as const;
    for (let conflicts = 0; ; conflicts++) {
      const current = this.#collection.decode(await this.#transport.json(request));
      if (known && known.metadata.uid !== current.metadata.uid) {
        const message = "the object was deleted, and another has its name";
        throw new ApiError({ code: 409, reason: "Conflict", message }, describe(request));
      }
      const before = this.#encodeWhole(current);
      const changed = await changedBy(change, current, known);
      const after = this.#encodeWhole(changed);
      if (changedFields(before, after).length === 0) return current;
      requireStored(this.#collection, part, this.#differences(before, after), "update");
      try {
        const { name, namespace } = after.metadata ?? {};
        const path = this.#path(part, name, options, namespace);
        const json = await this.#write({ method: "PUT", path, body: after }, options);
        return this.#collection.decode(json);
      } catch (error) {
        if (!isConflict(error) || conflicts >= this.#transport.retries) throw error;
        await pause(backoff(conflicts, LONGEST_CONFLICT_DELAY), options.signal);
      }
    }
  }

  async #apply(part: Part, object: object, options: ApplyOptions) {
    if (!(options.fieldManager ?? this.#transport.options.fieldManager)) {
      throw new TypeError("an apply needs a fieldManager; give one to the client or to the call");
    }
    const body = this.#encodeWhole(object);
    const path = this.#path(part, body.metadata?.name, options, body.metadata?.namespace);
    // Manifests often carry a status by the way, so only an apply with nothing else is a mistake.
    const fields = patchedFields(body);
    if (fields.length === 1) requireStored(this.#collection, part, fields, "apply");
    const query = { force: options.force || undefined };
    const contentType = "application/apply-patch+yaml";
    const json = await this.#write({ method: "PATCH", path, query, body, contentType }, options);
    return this.#collection.decode(json);
  }

  async #patch(part: Part, name: string, patch: object, mergeType: string, options: WriteOptions) {
    const { model } = this.#collection;
    const content = Array.isArray(patch)
      ? { body: encodeJsonPatch(model, patch), contentType: "application/json-patch+json" }
      : { body: encode(model, patch), contentType: mergeType };
    const path = this.#path(part, name, options);
    requireStored(this.#collection, part, patchedFields(content.body as object), "patch");
    return this.#writeChecked(part, { method: "PATCH", path, ...content }, options);
  }

  /**
   * Sends a replace or a patch. An object from the server holds every field, changed or not, so it
   * is first compared with the stored one, to find a change that the server would ignore.
   */
  async #writeChecked(part: Part, request: Request, options: WriteOptions) {
    const body = request.body as object;
    const write = async () => this.#collection.decode(await this.#write(request, options));
    if (!isFromServer(body) || !has(this.#collection, "status")) return write();
    const check = (stored: StoredObject) => {
      // With another version, the write ends in a conflict.
      if (stored.metadata.resourceVersion !== body.metadata.resourceVersion) return;
      const { managedFields } = stored.metadata as { managedFields?: unknown };
      const sent = { ...body, metadata: { ...body.metadata, managedFields } };
      const fields = this.#differences(sent, stored).filter((field) => field in body);
      requireStored(this.#collection, part, fields, request.method === "PUT" ? "replace" : "patch");
    };
    const read = { method: "GET", path: request.path, signal: options.signal } as const;
    const before = await this.#transport.json(read).catch(ignoreRefusal);
    if (before) check(this.#collection.decode(before));
    const after = await write();
    // Without the right to read, an answer with the old version shows that nothing was stored.
    if (!before && !options.dryRun) check(after);
    return after;
  }

  /** Times count as instants here, because `structuredClone` changes their text. */
  #differences(before: object, after: object): string[] {
    const decoded = (json: object) => ({ ...this.#collection.decode(json) });
    return changedFields(decoded(before), decoded(after));
  }

  #read(part: Part, name: string, options: CallOptions) {
    const path = this.#path(part, name, options);
    return this.#transport.json({ method: "GET", path, signal: options.signal });
  }

  #write(request: Request, options: WriteOptions) {
    const { fieldManager, fieldValidation = "Strict" } = this.#transport.options;
    const query = {
      ...request.query,
      fieldManager: options.fieldManager ?? fieldManager,
      fieldValidation,
      dryRun: options.dryRun ? "All" : undefined,
    };
    return this.#transport.json({ ...request, query, signal: options.signal });
  }

  #encodeWhole(object: object): JsonObject & Partial<StoredObject> {
    const { model, apiVersion, kind } = this.#collection;
    return { ...encode(model, object), apiVersion, kind };
  }

  #path(part: Part, name: unknown, options: CallOptions, ownNamespace?: string): string {
    requirePart(this.#collection, part);
    const path = this.#collection.objectPath(name, options.namespace, ownNamespace);
    return part ? `${path}/${part}` : path;
  }
}

function deleteOptions({
  propagationPolicy,
  gracePeriodSeconds,
  preconditions,
  dryRun,
}: DeleteOptions) {
  // The server ignores the query of a delete that has a body.
  return {
    propagationPolicy,
    gracePeriodSeconds,
    preconditions,
    dryRun: dryRun ? ["All"] : undefined,
  };
}

function ignoreAbsent(error: unknown): undefined {
  if (!isAbsent(error)) throw error;
}

/** Leaves a missing right or a missing object for the write to report, if it has the same fate. */
function ignoreRefusal(error: unknown): undefined {
  if (!isApiError(error) || ![403, 404].includes(error.code)) throw error;
}
