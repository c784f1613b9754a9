import type { Selector } from "./selectors.js";

export interface ClientOptions {
  /** The name under which the server records the fields that this program sets. `apply` needs one. */
  fieldManager?: string;
  /** What the server does with a field that it does not know. The default, `Strict`, refuses it. */
  fieldValidation?: "Strict" | "Warn" | "Ignore";
  /** How often a request is repeated after a 429, a lost connection or a conflict. The default is 10. */
  retries?: number;
  /** The milliseconds of silence, from a server or a plugin, after which a request fails. The default is 70,000. */
  timeout?: number;
  /** Takes each warning that the server sends, such as that of a deprecated API. */
  onWarning?: (message: string) => void;
}

export interface ConnectOptions extends ClientOptions {
  /** A path. By default, the files in `KUBECONFIG`, or else `~/.kube/config`. */
  kubeconfig?: string | undefined;
  /** The current context by default. */
  context?: string | undefined;
}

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

export type DeleteCollectionOptions<Scope = "Namespaced"> = Omit<
  DeleteOptions<Scope> & ListOptions<Scope>,
  "preconditions" | "ignoreNotFound" | "pageSize"
>;

export interface WaitOptions<Scope = "Namespaced"> extends CallOptions<Scope> {
  /** The milliseconds after which to throw a `TimeoutError`. The default is the client's `timeout`. */
  timeout?: number;
}

export interface LogOptions extends CallOptions {
  /** Needed if the pod has several. */
  container?: string;
  /** The log of the container's last run, as after a crash. */
  previous?: boolean;
  tailLines?: number;
  limitBytes?: number;
  sinceSeconds?: number;
  sinceTime?: Date | string;
  /** Start each line with its time. */
  timestamps?: boolean;
}

export interface TokenOptions extends CallOptions {
  /** The default is the API server's own. */
  audiences?: readonly string[];
  /** At least 600. The server may choose otherwise. */
  expirationSeconds?: number;
  /** A Pod, Secret or Node with whose deletion the token ends. */
  boundObjectRef?: { apiVersion: string; kind: string; name: string; uid?: string };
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
