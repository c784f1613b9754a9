import type { Stored } from "../../v1.js";
import type { ListOptions } from "../options.js";
import type { Client, ResourceClass } from "../resource-types.js";
import type { NewEvent } from "./events.js";
import type { LeaseOptions } from "./lease.js";

export interface ReconcileContext {
  client: Client;
  /** Is aborted when the controller stops or loses its Lease. */
  signal: AbortSignal;
  /** Records an event for this object. A failure to do so goes to `onError`, and is not thrown. */
  event(event: NewEvent): Promise<void>;
}

export interface ReconcileResult {
  /** The milliseconds after which to reconcile the object again, even if nothing has changed. */
  requeueAfter?: number | undefined;
}

export interface ControllerOptions<M extends ResourceClass>
  extends Pick<ListOptions<M["scope"]>, "namespace" | "labelSelector" | "fieldSelector"> {
  /** Makes the cluster match a copy of one object. If it throws, it is run again after a backoff. */
  reconcile(
    object: Stored<InstanceType<M>>,
    context: ReconcileContext,
    // biome-ignore lint/suspicious/noConfusingVoidType: most functions return nothing
  ): Promise<ReconcileResult | void> | ReconcileResult | void;
  /** Kinds whose changes make their owners be reconciled. The selectors do not apply to them. */
  owns?: readonly ResourceClass[];
  /** `namespace/name`. Only the replica that holds this Lease acts. */
  lease?: string | LeaseOptions | undefined;
  /** Stops the controller, once the reconciles under way have ended. */
  signal?: AbortSignal | undefined;
  /** How many objects are reconciled at once. The default is 4. */
  concurrency?: number;
  /** The source of its events. The default is like `website-controller`. */
  name?: string;
  /**
   * Takes each error that is survived. By default they are printed.
   *
   * @param key `namespace/name` of the object whose reconcile failed
   */
  onError?: (error: unknown, key?: string) => void;
}
