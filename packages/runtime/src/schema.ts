/**
 * How a generated class describes its type. Published packages contain these shapes, so a
 * change that they would notice needs a major release.
 */

import type { Checks, ListIdentity, Refinements, ScalarType } from "./vocabulary.js";

/** The type of a field, a list's items or a map's values. Only a CRD's lists have an identity. */
export interface Schema extends Refinements, ListIdentity {
  type: ScalarType | "array" | "map" | "object";
  /** An array's items, or a map's values. */
  items?: Schema;
  /** An object's class. */
  model?: ModelClass;
  /** As the spec lists it. For built-in kinds the server does not always agree. */
  required?: boolean;
  /** Only the server reads this object, so the codec passes it on without copying it. */
  opaque?: boolean;
  /** The name that `@kubernetes/client-node` has for this field, where it differs. */
  alias?: string;
}

/** What identifies a kind, and where the server keeps it. */
export interface KindInfo {
  apiVersion: string;
  kind: string;
  /** Absent for kinds without a collection of their own, such as lists. */
  plural?: string;
  scope?: "Namespaced" | "Cluster";
  /** Such as `scale` and `status`. */
  subresources?: string[];
}

export interface TypeOptions {
  kind?: KindInfo;
  /** Defined by a CRD. */
  custom?: boolean;
  /** For a built-in kind, the minor that it belongs to: `1.34`. */
  kubernetes?: string;
  /** Where a custom kind with the `scale` subresource has its wanted count: `.spec.replicas`. */
  replicasPath?: string;
  /** Keys beyond the declared fields are allowed. */
  open?: boolean;
  /** A whole resource inside another one. */
  embedded?: boolean;
  /** Conditions on the object as a whole. */
  checks?: Checks;
}

export interface TypeInfo extends TypeOptions {
  /** The class's name. */
  name: string;
  model: ModelClass;
  /** By wire name. */
  fields: ReadonlyMap<string, Schema>;
}

/** An entry of `attributeTypeMap`, as `@kubernetes/client-node` has it. */
export interface AttributeType {
  name: string;
  baseName: string;
  type: string;
  format: string;
}

/** Any generated class. */
export interface ModelClass<T = object> {
  new (): T;
  getAttributeTypeMap(): AttributeType[];
}

/** What every generated class has in common with the classes of `@kubernetes/client-node`. */
// biome-ignore lint/complexity/noStaticOnlyClass: instances must demand no members
export declare class Model {
  static readonly discriminator: string | undefined;
  static readonly mapping: { [key: string]: string } | undefined;
  static readonly attributeTypeMap: AttributeType[];
  static getAttributeTypeMap(): AttributeType[];
}
