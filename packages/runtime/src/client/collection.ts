import { decode, type ModelClass, type TypeInfo, typeInfo } from "../v1.js";
import { isExpired } from "./errors.js";
import type { List, ListOptions } from "./options.js";
import { formatFieldSelector, formatSelector } from "./selectors.js";
import type { Transport } from "./transport.js";

/** What the client reads of any object from the server. */
export interface StoredObject {
  apiVersion?: string;
  kind?: string;
  metadata: {
    name: string;
    namespace?: string;
    uid: string;
    resourceVersion: string;
    labels?: Record<string, string>;
  };
}

const DEFAULT_PAGE_SIZE = 500;

/** Where a kind's objects are on the server, and how they are read from there. */
export class Collection {
  readonly info: TypeInfo;
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespaced: boolean;
  readonly #plural: string;

  constructor(
    readonly transport: Transport,
    readonly model: ModelClass,
    readonly namespace: string | undefined,
  ) {
    this.info = typeInfo(model);
    const { kind } = this.info;
    if (!kind?.plural) {
      throw new TypeError(`${this.info.name} is not a kind that a server has a collection of`);
    }
    this.apiVersion = kind.apiVersion;
    this.kind = kind.kind;
    this.namespaced = kind.scope === "Namespaced";
    this.#plural = kind.plural;
    // A wrong namespace is refused where it is given, and not at the first call.
    this.path(namespace);
  }

  /** The collection's path in a namespace, or across all of them. */
  path(namespace = this.namespace): string {
    const root = rootOf(this.apiVersion);
    if (namespace === undefined) return `${root}/${this.#plural}`;
    if (!this.namespaced)
      throw new TypeError(`${this.kind} is cluster-scoped, so has no namespace`);
    return `${root}/namespaces/${pathSegment(namespace, "namespace")}/${this.#plural}`;
  }

  /** The path of the collection that holds one object, whose own namespace may be known. */
  homePath(given = this.namespace, own?: string): string {
    if (!this.namespaced) return this.path(given);
    if (own && given !== undefined && own !== given) {
      throw new TypeError(
        `this ${this.kind} is in namespace "${own}", but the call is for "${given}"`,
      );
    }
    const namespace = given ?? (own || undefined);
    if (namespace !== undefined) return this.path(namespace);
    throw new TypeError(
      `${this.kind} is namespaced; give a namespace to resource(), in the call's options or in the object`,
    );
  }

  objectPath(name: unknown, given: string | undefined, own?: string): string {
    return `${this.homePath(given, own)}/${pathSegment(name, "name")}`;
  }

  decode(json: unknown): StoredObject {
    try {
      const object = decode(this.model, json) as StoredObject;
      // The items of a built-in list come without these.
      object.apiVersion ??= this.apiVersion;
      object.kind ??= this.kind;
      return object;
    } catch (error) {
      const { metadata } = (json ?? {}) as Partial<StoredObject>;
      if (error instanceof Error && metadata) {
        error.message = `${this.kind} ${keyOf(metadata)}: ${error.message}`;
      }
      throw error;
    }
  }

  /** The pages of a list, with their items as the server sent them. */
  async *pages(options: ListOptions): AsyncGenerator<List<StoredObject>, void> {
    const path = this.path(options.namespace);
    const limit = (options.pageSize ?? DEFAULT_PAGE_SIZE) || undefined;
    const selectors = selectorQuery(options);
    let next: string | undefined;
    do {
      const query = { ...selectors, limit, continue: next };
      const json = await this.transport.json({
        method: "GET",
        path,
        query,
        signal: options.signal,
      });
      const { items, metadata } = (json ?? {}) as Partial<List<StoredObject>>;
      if (!metadata) throw new Error(`the server's answer is not a list (GET ${path})`);
      next = metadata.continue || undefined;
      yield { items: items ?? [], metadata };
    } while (next);
  }

  /** A whole list. `read` decodes an item, and may leave it out. */
  async list(
    options: ListOptions,
    read: (json: StoredObject) => StoredObject | undefined,
  ): Promise<List<StoredObject>> {
    const items: StoredObject[] = [];
    let resourceVersion: string | undefined;
    try {
      for await (const page of this.pages(options)) {
        resourceVersion ??= page.metadata.resourceVersion ?? "";
        // Taking each item out of its page lets the garbage collector drop it once it is decoded.
        const waiting = page.items.reverse();
        for (let json = waiting.pop(); json; json = waiting.pop()) {
          const item = read(json);
          if (item) items.push(item);
        }
      }
    } catch (error) {
      // The server has dropped the moment that the pages were of. A single request needs none.
      if (resourceVersion === undefined || !isExpired(error)) throw error;
      return this.list({ ...options, pageSize: 0 }, read);
    }
    return { items, metadata: { resourceVersion: resourceVersion ?? "" } };
  }
}

/** The path of a group version. */
export function rootOf(apiVersion: string): string {
  const steps = apiVersion.split("/");
  if (steps.length > 2) throw new TypeError(`${JSON.stringify(apiVersion)} is no apiVersion`);
  const escaped = steps.map((step) => pathSegment(step, "part of an apiVersion"));
  return `/${steps.length > 1 ? "apis" : "api"}/${escaped.join("/")}`;
}

export function selectorQuery({ labelSelector = "", fieldSelector = "" }: ListOptions) {
  const labels = typeof labelSelector === "string" ? labelSelector : formatSelector(labelSelector);
  const fields =
    typeof fieldSelector === "string" ? fieldSelector : formatFieldSelector(fieldSelector);
  return { labelSelector: labels || undefined, fieldSelector: fields || undefined };
}

export function keyOf({ name, namespace }: { name: string; namespace?: string | undefined }) {
  return namespace ? `${namespace}/${name}` : name;
}

/** The server unescapes a path before it splits it, so no escape would keep these names whole. */
function pathSegment(name: unknown, what: string): string {
  if (typeof name !== "string" || name === "")
    throw new TypeError(`the ${what} is missing or empty`);
  if (name === "." || name === ".." || /[/%]/.test(name)) {
    throw new TypeError(
      `${JSON.stringify(name)} is no ${what}: it is "." or "..", or has "/" or "%"`,
    );
  }
  return encodeURIComponent(name);
}
