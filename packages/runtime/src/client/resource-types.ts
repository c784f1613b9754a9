import type {
  Apply,
  InitOf,
  JsonPatchOperation,
  MergePatch,
  ModelClass,
  Stored,
  StrategicMergePatch,
} from "../v1.js";
import type { Informer } from "./informer.js";
import type {
  ApplyOptions,
  CallOptions,
  DeleteCollectionOptions,
  DeleteOptions,
  InformerOptions,
  InNamespace,
  List,
  ListOptions,
  LogOptions,
  TokenOptions,
  WaitOptions,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from "./options.js";
import type { OwnerReference } from "./owners.js";

/** The class of a kind that has a collection on the server, as `V1Pod` has and `V1PodList` has not. */
export interface ResourceClass extends ModelClass {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly scope: "Namespaced" | "Cluster";
}

export interface Client {
  /**
   * The calls for one kind. Without a namespace, lists and watches cover all namespaces, and other
   * calls take the namespace from their object or their options.
   */
  resource<M extends ResourceClass>(model: M, options?: InNamespace<M["scope"]>): Resource<M>;
  /**
   * A server-side apply of an object of any kind, such as one from `parseYaml`. It waits for a kind
   * whose CRD is new.
   *
   * @param options its `namespace` is for a namespaced object that names none
   */
  apply(object: unknown, options?: ApplyOptions): Promise<Result<AnyKind>>;
  /**
   * Applies Namespaces and CRDs first, and then the rest in order. It stops at the first refusal.
   *
   * @returns the stored objects, in the order that they were given in
   */
  applyAll(objects: Iterable<unknown>, options?: ApplyOptions): Promise<Result<AnyKind>[]>;
  /** Reads the object that has this one's kind, name and namespace. */
  get(object: unknown, options?: CallOptions): Promise<Result<AnyKind>>;
  /** Deletes the object that has this one's kind, name and namespace. */
  delete(object: unknown, options?: DeleteOptions): Promise<Result<AnyKind> | undefined>;
  /** A class for any kind that the server has, which `resource` and `controller` take. */
  discover(type: TypeMeta, options?: Pick<CallOptions, "signal">): Promise<AnyKind>;
}

export interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** An object of a kind that has no generated class. Its fields are as JSON has them. */
export interface AnyObject {
  apiVersion?: string;
  kind?: string;
  metadata?: {
    name?: string;
    namespace?: string;
    generation?: number;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
    finalizers?: string[];
    ownerReferences?: OwnerReference[];
    [field: string]: unknown;
  };
  [field: string]: unknown;
}

/** A class from `discover`. The calls for a subresource that its kind lacks throw. */
export interface AnyKind extends Pick<ResourceClass, keyof ResourceClass> {
  new (init?: AnyObject): AnyObject;
  readonly subresources: readonly string[];
  readonly hasStatus: boolean;
  readonly hasScale: boolean;
}

/** The calls for a class, with those for subresources only where its kind has them. */
export type Resource<M extends ResourceClass> = ObjectCalls<M> &
  ("status" extends SubresourcesOf<M> ? StatusCalls<M> : unknown) &
  ("scale" extends SubresourcesOf<M> ? ScaleCalls<M> : unknown) &
  (M extends { apiVersion: "v1"; kind: "Pod" } ? PodCalls : unknown) &
  (M extends { apiVersion: "v1"; kind: "ServiceAccount" } ? ServiceAccountCalls : unknown);

type SubresourcesOf<M extends ResourceClass> =
  | (M extends { hasStatus: infer Has } ? (true extends Has ? "status" : never) : never)
  | (M extends { hasScale: infer Has } ? (true extends Has ? "scale" : never) : never);

type Result<M extends ResourceClass> = Stored<InstanceType<M>>;

/** What is sent. For a cluster-scoped kind, a literal that has a namespace does not compile. */
type Body<M extends ResourceClass, T> = M["scope"] extends "Cluster"
  ? { [Field in keyof T]: Field extends "metadata" ? WithoutNamespace<T[Field]> : T[Field] }
  : T;

type WithoutNamespace<Metadata> = Metadata extends object ? Omit<Metadata, "namespace"> : Metadata;

type Whole<M extends ResourceClass> = Body<M, NonNullable<InitOf<M>>>;
type Applied<M extends ResourceClass> = Body<M, Apply<InstanceType<M>>>;
type Patch<M extends ResourceClass> =
  Body<M, MergePatch<InstanceType<M>>> | readonly JsonPatchOperation[];

/** Changes the object that it is given, or returns a changed copy. It may be called several times. */
export type Change<T> = (object: T) => unknown;

export interface ObjectCalls<M extends ResourceClass> {
  get(name: string, options?: CallOptions<M["scope"]>): Promise<Result<M>>;
  /** Like `get`, but gives `undefined` when there is no such object. A kind that is not served throws. */
  find(name: string, options?: CallOptions<M["scope"]>): Promise<Result<M> | undefined>;
  /** All the objects that match, as of one moment, however many pages that takes. */
  list(options?: ListOptions<M["scope"]>): Promise<List<Result<M>>>;
  /** The pages of a list, each fetched when the loop comes to it. */
  pages(options?: ListOptions<M["scope"]>): AsyncGenerator<List<Result<M>>, void>;
  create(object: Whole<M>, options?: WriteOptions<M["scope"]>): Promise<Result<M>>;
  /** Fails with a conflict if the object has a resource version that is no longer the newest. */
  replace(object: Whole<M>, options?: WriteOptions<M["scope"]>): Promise<Result<M>>;
  /**
   * Reads, changes and replaces an object, and starts again on a conflict. No change, no write.
   *
   * @param target its name, or the object as you last saw it, whose generation `setCondition` records
   * @throws `TypeError` for a change that would not be stored
   */
  update(
    target: string | Result<M>,
    change: Change<Result<M>>,
    options?: WriteOptions<M["scope"]>,
  ): Promise<Result<M>>;
  /** A server-side apply, which creates the object if need be. */
  apply(object: Applied<M>, options?: ApplyOptions<M["scope"]>): Promise<Result<M>>;
  /** Sends an object as a JSON merge patch, and a list of operations as a JSON Patch. */
  patch(name: string, patch: Patch<M>, options?: WriteOptions<M["scope"]>): Promise<Result<M>>;
  /** A patch that merges lists by their keys. Servers take it for built-in kinds only. */
  strategicPatch(
    name: string,
    patch: Body<M, StrategicMergePatch<InstanceType<M>>>,
    options?: WriteOptions<M["scope"]>,
  ): Promise<Result<M>>;
  /** Gives the object if the server returns it, as it does while finalizers hold the object back. */
  delete(name: string, options?: DeleteOptions<M["scope"]>): Promise<Result<M> | undefined>;
  /**
   * Deletes the matching objects of one namespace, which without a selector are all of them.
   *
   * @throws `TypeError` for a selector that is given, but empty or undefined
   */
  deleteCollection(options?: DeleteCollectionOptions<M["scope"]>): Promise<void>;
  /**
   * Waits until the object exists and passes a test.
   *
   * @param condition a function, or the type of a condition that must be true of the latest spec
   */
  waitFor(
    name: string,
    condition: string | ((object: Result<M>) => unknown),
    options?: WaitOptions<M["scope"]>,
  ): Promise<Result<M>>;
  /** Waits until the object is gone, even if another then takes its name. */
  waitForDeletion(name: string, options?: WaitOptions<M["scope"]>): Promise<void>;
  /**
   * Tells of each object that exists as `ADDED`, and then of every change. It reconnects and lists
   * again as needed, and ends when its signal is aborted or the loop is left.
   */
  watch(options?: WatchOptions<M["scope"]>): AsyncGenerator<WatchEvent<Result<M>>, void>;
  /** Starts to keep a copy of the matching objects in memory. */
  informer(options?: InformerOptions<M["scope"]>): Informer<Result<M>, M["scope"]>;
}

/** The calls that write `status`, which the server ignores in all others. */
export interface StatusCalls<M extends ResourceClass> {
  applyStatus: ObjectCalls<M>["apply"];
  patchStatus: ObjectCalls<M>["patch"];
  replaceStatus: ObjectCalls<M>["replace"];
  updateStatus: ObjectCalls<M>["update"];
}

export interface ScaleCalls<M extends ResourceClass> {
  getScale(name: string, options?: CallOptions<M["scope"]>): Promise<Scale<M>>;
  /** Sets the wanted number of replicas. */
  scale(name: string, replicas: number, options?: WriteOptions<M["scope"]>): Promise<Scale<M>>;
}

export interface PodCalls {
  /** A container's log so far. */
  logs(name: string, options?: LogOptions): Promise<string>;
  /** A log's lines as they come, until the container ends. With `follow: false`, only those so far. */
  streamLogs(
    name: string,
    options?: LogOptions & { follow?: boolean },
  ): AsyncGenerator<string, void>;
  /** Deletes a pod, or throws an `ApiError` with code 429 if a disruption budget forbids that now. */
  evict(name: string, options?: DeleteOptions): Promise<void>;
}

export interface ServiceAccountCalls {
  /** Asks for a short-lived token that signs in as the service account. */
  createToken(
    name: string,
    options?: TokenOptions,
  ): Promise<{ token: string; expirationTimestamp: Date }>;
}

/** An `autoscaling/v1` Scale. */
export interface Scale<M extends ResourceClass> {
  apiVersion: "autoscaling/v1";
  kind: "Scale";
  metadata: Result<M>["metadata"];
  spec: { replicas: number };
  status: { replicas: number; selector?: string };
}
