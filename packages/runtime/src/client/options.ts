import type { Selector } from "./selectors.js";

/** A namespace, which only a namespaced kind takes. */
export interface InNamespace<Scope = "Namespaced"> {
  namespace?: (Scope extends "Cluster" ? never : string) | undefined;
}

export interface CallOptions<Scope = "Namespaced"> extends InNamespace<Scope> {
  signal?: AbortSignal | undefined;
}

export interface WriteOptions<Scope = "Namespaced"> extends CallOptions<Scope> {
  /** The server checks the request and answers as usual, but stores nothing. */
  dryRun?: boolean;
  /** In place of the client's. */
  fieldManager?: string;
}

export interface ApplyOptions<Scope = "Namespaced"> extends WriteOptions<Scope> {
  /** Take over the fields that another manager has set, where that would be a conflict. */
  force?: boolean;
}

export interface DeleteOptions<Scope = "Namespaced"> extends CallOptions<Scope> {
  dryRun?: boolean;
  /** Whether the objects that it owns go before it, after it, or stay. */
  propagationPolicy?: "Foreground" | "Background" | "Orphan";
  gracePeriodSeconds?: number;
  /** Fail with a conflict unless the object still has these. */
  preconditions?: { uid?: string; resourceVersion?: string };
  /** Succeed when there is no such object. */
  ignoreNotFound?: boolean;
}

export interface ListOptions<Scope = "Namespaced"> extends CallOptions<Scope> {
  /** Text such as `app=web,tier!=db`, the labels to match, or a selector from an object. */
  labelSelector?: string | Selector | undefined;
  /** Text such as `status.phase!=Running`, or the values to match by their paths. */
  fieldSelector?: string | Record<string, string> | undefined;
  /** How many objects each request asks for. The default is 500, and 0 asks for all at once. */
  pageSize?: number;
}

export interface InformerOptions<Scope = "Namespaced"> extends ListOptions<Scope> {
  /**
   * Takes each error that is survived: a failed request that will be repeated, or an object that
   * does not fit its class and is left out. Without it they become warnings of the process,
   * with one for each outage.
   */
  onError?: (error: unknown) => void;
}

export interface WatchOptions<Scope = "Namespaced"> extends InformerOptions<Scope> {
  /** Tell only of changes after this version of a list, and not of the objects that exist. */
  resourceVersion?: string | undefined;
}

/** One change to an object. For `DELETED`, the object is its last known state. */
export interface WatchEvent<T> {
  type: "ADDED" | "MODIFIED" | "DELETED";
  object: T;
  /** For `MODIFIED`, the state before, if this watch has seen it. */
  previous?: T | undefined;
}

/** The objects of a list, or of one page of it. */
export interface List<T> {
  items: T[];
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
}
