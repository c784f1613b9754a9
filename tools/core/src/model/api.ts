/**
 * The API model: plain data that every reader produces and that every emitter, the diff and the
 * site consume. It may hold a `bigint`, so write it with `stringifyJson`.
 *
 * Baselines store it. A new property needs a new baseline version that the diff reads without that
 * property, or every package that has it would seem to have changed.
 */

import type {
  Checks,
  Json,
  ListIdentity,
  Refinements,
  ScalarType,
} from "@kindsmith/runtime/internal";

export type { Branch, Checks, Json, Rule, ScalarType } from "@kindsmith/runtime/internal";

/** A module path and a type's name in it, such as `apps/v1/Deployment`. */
export type TypeId = string;

export interface ScalarShape extends Refinements {
  type: ScalarType;
}

export interface ArrayShape extends Refinements, ListIdentity {
  type: "array";
  items: Shape;
}

/** An object with arbitrary keys. A free-form object is a map of `any`. */
export interface MapShape extends Refinements {
  type: "map";
  values: Shape;
  mapType?: "atomic" | "granular";
}

/** An object with declared fields. Checks on the object as a whole are on its type. */
export interface RefShape extends Refinements {
  type: "ref";
  id: TypeId;
}

export type Shape = ScalarShape | ArrayShape | MapShape | RefShape;

export interface Field {
  /** The name on the wire. */
  name: string;
  shape: Shape;
  /** As the spec lists it. See `requiredOnInput` for what a writer must give. */
  required?: true;
  description?: string;
  /** Why the field is deprecated. */
  deprecated?: string;
  patchStrategy?: string;
  patchMergeKey?: string;
}

export interface TypeDef {
  id: TypeId;
  /** The import path: the `apiVersion`, with `core/v1` and `meta/v1` for those without a group. */
  module: string;
  /** An identifier, unique in the module, such as `DeploymentSpec`. */
  name: string;
  /** The model class, unique in the module, such as `V1DeploymentSpec`. */
  className: string;
  description?: string;
  /** Why the type is deprecated. */
  deprecated?: string;
  /** Sorted by name. A kind's `apiVersion` and `kind` have an `enum` of one value. */
  fields: Field[];
  /** Keys beyond `fields` are kept (`x-kubernetes-preserve-unknown-fields`). */
  open?: true;
  /** A whole resource inside another one (`x-kubernetes-embedded-resource`). */
  embedded?: true;
  mapType?: "atomic" | "granular";
  checks?: Checks;
  /** Defined by a CRD, so the server applies the CRD rules for nulls, defaults and checks. */
  custom?: true;
  /** Taken from the built-in API of `Api.kubernetes` because a CRD refers to it. */
  borrowed?: true;
}

/** How the server exposes a kind. */
export interface Resource {
  plural: string;
  scope: "Namespaced" | "Cluster";
  /** Sorted discovery verbs, such as `create`, `get` and `patch`. */
  verbs: string[];
  /** Sorted, such as `scale` and `status`. */
  subresources: string[];
  /** For a CRD with the `scale` subresource, where the wanted count is: `.spec.replicas`. */
  replicasPath?: string;
  /** Absent where no CRD was read, and in older baselines. The diff then leaves it out. */
  definition?: Definition;
}

/** What else a CRD says that clients may rely on. */
export interface Definition {
  singular: string;
  /** Sorted, as are `categories` and `selectableFields`. */
  shortNames?: string[];
  categories?: string[];
  /** The paths that a field selector may name, such as `.spec.color`. */
  selectableFields?: string[];
  /** What `kubectl get` shows, in order. */
  columns?: { name: string; type: string; jsonPath: string; priority?: number }[];
  /** Where the `scale` subresource finds the present count, and the pods' selector. */
  statusReplicasPath?: string;
  labelSelectorPath?: string;
  /** Absent for a CRD with one version, and in a snapshot, which does not store it. */
  conversion?: string;
}

export interface Kind {
  /** Empty for the core group. */
  group: string;
  version: string;
  kind: string;
  type: TypeId;
  /** Absent for kinds without a collection of their own: lists, `Scale`, `Status`. */
  resource?: Resource;
  /** The type of this kind's list. */
  list?: TypeId;
  /** For a list, the type of its items. */
  listOf?: TypeId;
  /** Why this version of the kind is deprecated. */
  deprecated?: string;
  /** The version in which a CRD's objects are stored. */
  storage?: true;
}

/** A version that a CRD declares and does not serve. It has no types. */
export interface UnservedKind {
  group: string;
  version: string;
  kind: string;
  storage?: true;
}

export interface Parameter {
  name: string;
  in: "path" | "query";
  shape: Shape;
  required?: true;
  description?: string;
}

export interface Operation {
  id: string;
  /** In lower case. */
  method: string;
  path: string;
  description?: string;
  /** The `x-kubernetes-action`, such as `list`, `patch` or `connect`. */
  action?: string;
  /** The kind that it acts on, which may have no type (`PodExecOptions`). */
  kind?: { group: string; version: string; kind: string };
  /** Indexes into `Api.parameters`. */
  parameters: number[];
  body?: { shape: Shape; contentTypes: string[]; required?: true };
  responses: { status: string; shape?: Shape }[];
}

/** A whole API. Every reference in it resolves in `types`. */
export interface Api {
  /** The Kubernetes minor that it describes, or that its borrowed types come from: `1.34`. */
  kubernetes?: string;
  /** In order of id. */
  types: Record<TypeId, TypeDef>;
  /** In order of type id. */
  kinds: Kind[];
  unserved: UnservedKind[];
  /** The HTTP operations that an OpenAPI document lists. A CRD lists none. */
  operations: Operation[];
  parameters: Parameter[];
}

/** A CustomResourceDefinition that a server can take. It stands beside an `Api`, never in one. */
export interface CrdManifest {
  apiVersion: "apiextensions.k8s.io/v1";
  kind: "CustomResourceDefinition";
  metadata: { name: string; labels?: Record<string, string>; annotations?: Record<string, string> };
  spec: { [key: string]: Json };
}
