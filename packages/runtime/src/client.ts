/**
 * A typed client for any generated class, a controller, and small functions that operators need.
 *
 * @module
 */
import { makeClient } from "./client/make-client.js";
import type { ClientOptions, ConnectOptions } from "./client/options.js";
import type { Client } from "./client/resource-types.js";
import { fromClientNode, fromContext, podContext, readContext } from "./internal-http.js";
import type { KubeConfigLike } from "./sign-in/client-node.js";

export {
  type ConditionOf,
  findCondition,
  type NewCondition,
  nextCondition,
  removeCondition,
  setCondition,
} from "./client/conditions.js";
export { controller } from "./client/controller/controller.js";
export type { NewEvent } from "./client/controller/events.js";
export type { LeaseOptions } from "./client/controller/lease.js";
export type * from "./client/controller/types.js";
export {
  ApiError,
  isAlreadyExists,
  isConflict,
  isNotFound,
  type Refused,
  type Status,
} from "./client/errors.js";
export { addFinalizer, hasFinalizer, removeFinalizer } from "./client/finalizers.js";
export type { Informer } from "./client/informer.js";
export type * from "./client/options.js";
export { controllerOf, isOwnedBy, type OwnerReference, ownerReference } from "./client/owners.js";
export type * from "./client/resource-types.js";
export {
  formatSelector,
  type LabelSelector,
  matchesSelector,
  type Selector,
} from "./client/selectors.js";
export { type StubClient, stored, stubClient } from "./client/testing.js";
export type { KubeConfigLike };

/**
 * Makes a client that signs in with your kubeconfig as kubectl does, or else as the service account
 * of the pod that it runs in. It sends nothing until the first call.
 *
 * @throws when there is neither, or the kubeconfig cannot be used
 *
 * @example
 * ```ts
 * const client = await connect({ fieldManager: "shop-operator" });
 * const pods = await client.resource(V1Pod, { namespace: "shop" }).list();
 * ```
 */
export async function connect(options: ConnectOptions = {}): Promise<Client> {
  return makeClient(fromContext(readContext(options, podContext)).signIn, options);
}

/**
 * Makes a client for the current context of a `KubeConfig`, for a program that also uses
 * `@kubernetes/client-node`. That drops `tokenFile` and `as-groups`, which {@link connect} does not.
 */
export function createClient(kubeConfig: KubeConfigLike, options: ClientOptions = {}): Client {
  return makeClient(fromClientNode(kubeConfig), options);
}
