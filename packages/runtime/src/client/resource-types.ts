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
  DeleteOptions,
  InformerOptions,
  InNamespace,
  List,
  ListOptions,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from "./options.js";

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
}

/** The calls for a class, with those for `status` and `scale` only where its kind has them. */
export type Resource<M extends ResourceClass> = ObjectCalls<M> &
  ("status" extends SubresourcesOf<M> ? StatusCalls<M> : unknown) &
  ("scale" extends SubresourcesOf<M> ? ScaleCalls<M> : unknown);

/** The classes of kindsmith 1.0 do not list their subresources, so their fields must tell. */
type SubresourcesOf<M extends ResourceClass> = M extends { subresources: readonly string[] }
  ?
      | (M extends { hasStatus: true } ? "status" : never)
      | (M extends { hasScale: true } ? "scale" : never)
  :
      | (keyof InstanceType<M> & "status")
      | (InstanceType<M> extends { spec?: infer Spec }
          ? "replicas" extends keyof NonNullable<Spec>
            ? "scale"
            : never
          : never);

type Result<M extends ResourceClass> = Stored<InstanceType<M>, M["scope"]>;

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

/** An `autoscaling/v1` Scale. */
export interface Scale<M extends ResourceClass> {
  apiVersion: "autoscaling/v1";
  kind: "Scale";
  metadata: Result<M>["metadata"];
  spec: { replicas: number };
  status: { replicas: number; selector?: string };
}
