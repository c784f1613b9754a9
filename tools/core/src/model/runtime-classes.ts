// What a model class knows at run time. Generated code spells it out, and the command builds the
// same classes in memory, so both are validated alike.
import { type ModelClass, model, type Schema, type TypeOptions } from "@kindsmith/runtime/v1";
import type { Api, Field, Kind, Shape, TypeDef, TypeId } from "./api.js";
import { clientNodeAlias } from "./client-node.js";
import { compact } from "./compact.js";
import { apiVersionOf, kindsByType, typeOf } from "./query.js";

/** What a shape says beyond its type and what it holds. */
export function refinementsOf(shape: Shape, owner: TypeDef): Partial<Schema> {
  const more: Partial<Schema> = {};
  if (shape.format !== undefined) more.format = shape.format;
  if (shape.enum) more.enum = shape.enum;
  if (shape.nullable) more.nullable = shape.nullable;
  if (shape.default !== undefined) more.default = shape.default;
  if (shape.checks) more.checks = shape.checks;
  if (shape.type === "array" && owner.custom && shape.listType !== "atomic") {
    if (shape.listType) more.listType = shape.listType;
    if (shape.mapKeys) more.mapKeys = shape.mapKeys;
  }
  return more;
}

export function fieldRefinementsOf(field: Field, owner: TypeDef): Partial<Schema> {
  const more: Partial<Schema> = {};
  if (field.required) more.required = true;
  // Field sets hold no values, only keys, and are a third of a typical pod.
  if (field.name === "fieldsV1" && owner.id === "meta/v1/ManagedFieldsEntry") more.opaque = true;
  const alias = clientNodeAlias(owner, field);
  if (alias) more.alias = alias;
  return more;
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
