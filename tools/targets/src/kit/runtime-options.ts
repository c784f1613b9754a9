import type { Api, Field, Kind, Shape, TypeDef } from "@kindsmith/core/model/api";
import {
  fieldRefinementsOf,
  optionsOf,
  refinementsOf,
} from "@kindsmith/core/model/runtime-classes";

// These return plain data, so that the kit's declarations need no `@kindsmith/runtime`.

/** What `@kindsmith/runtime/v1` takes to check a value of this shape, beyond its type. */
export function runtimeChecksOf(shape: Shape, owner: TypeDef): object {
  return refinementsOf(shape, owner);
}

/** The same for a field, with what only a field can say. */
export function runtimeFieldChecksOf(field: Field, owner: TypeDef): object {
  return fieldRefinementsOf(field, owner);
}

/** The options with which `@kindsmith/runtime/v1` defines the class of a type. */
export function runtimeClassOptionsOf(api: Api, type: TypeDef, kind: Kind | undefined): object {
  return optionsOf(api, type, kind);
}
