import { encode, type InitOf, type Stored } from "../v1.js";
import type { Client, Resource, ResourceClass } from "./resource-types.js";

/**
 * An object as a server would return it, for a test. It gets a uid, a resource version, a generation
 * and a creation time unless you give them, the name `test`, and if it needs one the namespace `test`.
 */
export function stored<M extends ResourceClass>(
  model: M,
  init: NonNullable<InitOf<M>>,
): Stored<InstanceType<M>> {
  const json = encode(model, init);
  const metadata = {
    name: "test",
    ...(model.scope === "Namespaced" && { namespace: "test" }),
    uid: process.getBuiltinModule("node:crypto").randomUUID(),
    resourceVersion: "1",
    generation: 1,
    creationTimestamp: "2000-01-01T00:00:00Z",
    ...(json.metadata as object),
  };
  return Reflect.construct(model, [{ ...json, metadata }]);
}

/** A client that sends nothing. */
export interface StubClient extends Client {
  /** Sets the functions that stand in for a kind's calls, and gives the same client. */
  with<M extends ResourceClass>(model: M, calls: Partial<Resource<M>>): StubClient;
}

/**
 * A client for tests, whose calls are functions that you give. Any other call throws.
 *
 * @param calls stand in for the calls that take objects of any kind
 *
 * @example
 * ```ts
 * const client = stubClient().with(V1Pod, { get: async (name) => stored(V1Pod, { metadata: { name } }) });
 * ```
 */
export function stubClient(calls: Partial<Omit<Client, "resource">> = {}): StubClient {
  const byKind = new Map<string, object>();
  const keyOf = ({ apiVersion, kind }: ResourceClass) => `${apiVersion} ${kind}`;
  const own = {
    ...calls,
    resource: (model: ResourceClass) => throwing(byKind.get(keyOf(model)) ?? {}, model.kind),
    with(model: ResourceClass, more: object) {
      byKind.set(keyOf(model), { ...byKind.get(keyOf(model)), ...more });
      return client;
    },
  };
  const client = throwing(own, "the client") as StubClient;
  return client;
}

function throwing(calls: object, owner: string): object {
  return new Proxy(calls, {
    get(_, name) {
      // With a `then`, awaiting the object would call it.
      if (name in calls || typeof name === "symbol" || name === "then")
        return Reflect.get(calls, name);
      return () => {
        throw new Error(`this test gave ${owner} no stand-in for ${name}`);
      };
    },
  });
}
