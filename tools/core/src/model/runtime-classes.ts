// What a model class knows at run time. Generated code spells it out, and the command builds the
// same classes in memory, so both are validated alike.
import { type ModelClass, model, type Schema, type TypeOptions } from "@kindsmith/runtime/v1";
import type { Api, Field, Kind, Shape, TypeDef, TypeId } from "./api.js";
import { clientNodeAlias } from "./client-node.js";
import { compact } from "./compact.js";
import { apiVersionOf, kindsByType, typeOf } from "./query.js";

/** What a shape says beyond its type and what it holds. */
export function refinementsOf(shape: Shape, owner: TypeDef): Partial<Schema> {
  const list = shape.type === "array" && owner.custom && shape.listType !== "atomic";
  return compact({
    format: shape.format,
    enum: shape.enum,
    nullable: shape.nullable,
    default: shape.default,
    checks: shape.checks,
    listType: list ? shape.listType : undefined,
    mapKeys: list ? shape.mapKeys : undefined,
  });
}

export function fieldRefinementsOf(field: Field, owner: TypeDef): Partial<Schema> {
  // Field sets hold no values, only keys, and are a third of a typical pod.
  const opaque = owner.id === "meta/v1/ManagedFieldsEntry" && field.name === "fieldsV1";
  return compact({
    required: field.required,
    opaque: opaque || undefined,
    alias: clientNodeAlias(owner, field),
  });
}

export function optionsOf(api: Api, type: TypeDef, kind: Kind | undefined): TypeOptions {
  return compact({
    kind:
      kind &&
      compact({
        apiVersion: apiVersionOf(kind),
        kind: kind.kind,
        plural: kind.resource?.plural,
        scope: kind.resource?.scope,
        subresources: kind.resource?.subresources,
      }),
    kubernetes: kind && !type.custom ? api.kubernetes : undefined,
    replicasPath: kind?.resource?.replicasPath,
    custom: type.custom,
    open: type.open,
    embedded: type.embedded,
    checks: type.checks,
  });
}

/** Gives the class of any type in an API, made at the first request. */
export function modelClasses(api: Api): (id: TypeId) => ModelClass {
  const kinds = kindsByType(api);
  const classes = new Map<TypeId, ModelClass>();

  const schemaOf = (shape: Shape, owner: TypeDef): Schema => {
    const more = refinementsOf(shape, owner);
    if (shape.type === "ref") return { type: "object", model: classOf(shape.id), ...more };
    if (shape.type === "array")
      return { type: "array", items: schemaOf(shape.items, owner), ...more };
    if (shape.type === "map") return { type: "map", items: schemaOf(shape.values, owner), ...more };
    return { type: shape.type, ...more };
  };

  const classOf = (id: TypeId): ModelClass => {
    if (!classes.has(id)) {
      const type = typeOf(api, id);
      const fields = () =>
        Object.fromEntries(
          type.fields.map((field) => [
            field.name,
            { ...schemaOf(field.shape, type), ...fieldRefinementsOf(field, type) },
          ]),
        );
      classes.set(id, model(type.className, fields, optionsOf(api, type, kinds.get(id))));
    }
    return classes.get(id) as ModelClass;
  };
  return classOf;
}
