import { encodeJsonPatch } from "../client-node/json-patch.js";
import { encode, type JsonObject, type ModelClass } from "../v1.js";
import { backoff, pause } from "./backoff.js";
import { changedBy, changedFields, patchedFields } from "./change.js";
import { Collection, type StoredObject } from "./collection.js";
import { ApiError, isAbsent, isConflict } from "./errors.js";
import { startInformer } from "./informer.js";
import type {
  ApplyOptions,
  CallOptions,
  DeleteOptions,
  InformerOptions,
  ListOptions,
  WatchOptions,
  WriteOptions,
} from "./options.js";
import type { Change } from "./resource-types.js";
import { decodeScale } from "./scale.js";
import { describe, type Request, type Transport } from "./transport.js";
import { watchChanges } from "./watch.js";

/** The object itself, or one of its subresources. */
type Part = "" | "status" | "scale";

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
    const { propagationPolicy, gracePeriodSeconds, preconditions, signal } = options;
    // The server ignores the query of a delete that has a body.
    const dryRun = options.dryRun ? ["All"] : undefined;
    const body = { propagationPolicy, gracePeriodSeconds, preconditions, dryRun };
    const path = this.#path("", name, options);
    const sent = this.#transport.json({ method: "DELETE", path, body, signal });
    const json = await (options.ignoreNotFound ? sent.catch(ignoreAbsent) : sent);
    const { kind, apiVersion } = (json ?? {}) as Partial<StoredObject>;
    const isObject = kind === this.#collection.kind && apiVersion === this.#collection.apiVersion;
    return isObject ? this.#collection.decode(json) : undefined;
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
    return this.#collection.decode(await this.#write({ method: "PUT", path, body }, options));
  }

  async #update(
    part: Part,
    target: string | StoredObject,
    change: Change<StoredObject>,
    options: WriteOptions,
  ) {
    this.#requirePart(part);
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
      const fields = changedFields(before, this.#encodeWhole(changed));
      if (fields.length === 0) return current;
      this.#requireStored(part, fields, "update");
      try {
        return await this.#replace(part, changed, options);
      } catch (error) {
        if (!isConflict(error) || conflicts >= this.#transport.retries) throw error;
        await pause(backoff(conflicts, LONGEST_CONFLICT_DELAY), options.signal);
      }
    }
  }

  async #apply(part: Part, object: object, options: ApplyOptions) {
    if (!(options.fieldManager ?? this.#transport.options.fieldManager)) {
      throw new TypeError("an apply needs a fieldManager; give one to createClient or to the call");
    }
    const body = this.#encodeWhole(object);
    const path = this.#path(part, body.metadata?.name, options, body.metadata?.namespace);
    // Manifests often carry a status by the way, so only an apply with nothing else is a mistake.
    const fields = patchedFields(body);
    if (fields.length === 1) this.#requireStored(part, fields, "apply");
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
    this.#requireStored(part, patchedFields(content.body as object), "patch");
    const json = await this.#write({ method: "PATCH", path, ...content }, options);
    return this.#collection.decode(json);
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
    this.#requirePart(part);
    const path = this.#collection.objectPath(name, options.namespace, ownNamespace);
    return part ? `${path}/${part}` : path;
  }

  /** The server would answer 404, which reads as if the object were missing. */
  #requirePart(part: Part): void {
    if (part && !this.#has(part)) {
      throw new TypeError(`${this.#collection.kind} has no ${part} subresource`);
    }
  }

  #has(part: Part): boolean {
    const { info } = this.#collection;
    // The classes of kindsmith 1.0 list no subresources, though those of custom kinds tell of these.
    const told = part === "status" ? !info.keepsStatus : !info.custom || !!info.replicasPath;
    return info.kind?.subresources?.includes(part) ?? told;
  }

  /** The server answers with success to a change of these fields, and drops it. */
  #requireStored(part: Part, fields: string[], call: "update" | "patch" | "apply"): void {
    const { kind, info } = this.#collection;
    const refuse = (field: string, advice: string) => {
      throw new TypeError(`the server would ignore this change to a ${kind}'s ${field}; ${advice}`);
    };
    for (const field of fields) {
      if (part === "status") {
        // Built-in kinds take some metadata with their status, so a patch may hold it.
        const mayBeTaken = field === "metadata" && !info.custom && call !== "update";
        if (field !== "status" && !mayBeTaken) refuse(field, `make it with ${call}`);
      } else if (field === "status" && this.#has("status")) {
        refuse(field, `make it with ${call}Status`);
      } else if (field === "spec" && kind === "Namespace" && !info.custom && call !== "apply") {
        refuse(field, "only its finalize subresource takes one");
      }
    }
  }
}

function ignoreAbsent(error: unknown): undefined {
  if (!isAbsent(error)) throw error;
}
