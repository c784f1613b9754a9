import {
  type Api,
  acceptsNull,
  compareText,
  type Field,
  InputError,
  type Kind,
  kindsByType,
  leafOf,
  NameScope,
  type PackagePlan,
  pascalCase,
  referencesOf,
  requiredOnInput,
  type Shape,
  type TypeDef,
  type TypeId,
  typeOf,
  typesByModule,
} from "../kit/index.js";
import {
  type GoType,
  innermost,
  libraryTypeOf,
  type NamedType,
  nilable,
  RAW_JSON,
  scalarType,
} from "./go-types.js";
import { constantSuffix, exportedName } from "./names.js";
import { type StructField, structFields } from "./struct-fields.js";

/** The Go package of one group version. */
export interface GoPackage {
  module: string;
  structs: GoStruct[];
}

export interface GoStruct {
  name: string;
  type: TypeDef;
  kind?: Kind;
  fields: StructField[];
  /** The types of those of its fields that have an enum. */
  enums: GoEnum[];
}

export interface GoEnum {
  name: string;
  /** The key of the field that has it. */
  json: string;
  base: GoType;
  constants: { name: string; value: string | number }[];
}

/** The user's own API. The embedded minors beside it are in `k8s.io/api` already. */
export function ownApi({ apis }: PackagePlan): Api {
  const own = apis.find(({ prefix }) => prefix === "");
  if (own) return own.api;
  throw new InputError(
    "the Go types of built-in kinds are in the module k8s.io/api; give the go target your CRDs",
  );
}

/**
 * Settles every name and type of an API's Go packages. A schema that a CRD repeats is written out
 * each time: with aliases, programs could mix up two types that a later release tells apart.
 */
export function layOut(api: Api): GoPackage[] {
  const kinds = kindsByType(api);
  const modules = [...typesByModule(declaredTypes(api))];
  const names = new Map<TypeId, string>();
  const enums = new Map<TypeId, GoEnum[]>();

  // Kinds choose their names first, then structs, enums and constants, so that a new constant
  // never renames a type.
  for (const [, types] of modules) {
    const scope = new NameScope(["AddToScheme", "GroupVersion"]);
    const kindsFirst = [...types].sort((a, b) => Number(kinds.has(b.id)) - Number(kinds.has(a.id)));
    for (const type of kindsFirst) names.set(type.id, scope.claim(exportedName(type.name)));
    for (const type of types) {
      enums.set(type.id, enumsOf(type, names.get(type.id) as string, kinds.has(type.id), scope));
    }
    for (const { name, constants } of types.flatMap(({ id }) => enums.get(id) ?? [])) {
      for (const constant of constants) {
        constant.name = scope.claim(name + constantSuffix(constant.value));
      }
    }
  }

  const goType = (shape: Shape, enumType: NamedType | undefined): GoType => {
    const present = ((): GoType => {
      if (shape.type === "array") return { form: "slice", of: goType(shape.items, enumType) };
      if (shape.type === "map") {
        return shape.values.type === "any"
          ? RAW_JSON
          : { form: "map", of: goType(shape.values, enumType) };
      }
      if (shape.type !== "ref") return enumType ?? scalarType(shape);
      const type = typeOf(api, shape.id);
      const name = names.get(type.id) as string;
      return libraryTypeOf(type) ?? { form: "named", name, module: type.module, deep: true };
    })();
    // A RawExtension holds null by itself.
    return acceptsNull(shape) && present !== RAW_JSON ? nilable(present) : present;
  };

  const structOf = (type: TypeDef): GoStruct => {
    const { id, module } = type;
    const own = enums.get(id) ?? [];
    const enumTypes = new Map<string, NamedType>(
      own.map(({ json, name, base }) => [json, { ...innermost(base), name, module }]),
    );
    const fields = structFields(type, kinds.get(id), (field) => {
      const present = goType(field.shape, enumTypes.get(field.name));
      return holdsItself(api, type, field) ? nilable(present) : present;
    });
    return { name: names.get(id) as string, type, kind: kinds.get(id), fields, enums: own };
  };
  return modules.map(([module, types]) => ({ module, structs: types.map(structOf) }));
}

/** The types to write out: the API's own, and those that they use and apimachinery lacks. */
function declaredTypes(api: Api): TypeDef[] {
  const types = Object.values(api.types).filter((type) => !libraryTypeOf(type));
  const wanted = new Set(types.filter((type) => !type.borrowed && type.module !== "meta/v1"));
  for (const type of wanted) {
    for (const used of referencesOf(type).map((id) => typeOf(api, id))) {
      if (!libraryTypeOf(used)) wanted.add(used);
    }
  }
  return types.filter((type) => wanted.has(type));
}

/** The enums of a type's fields, whose constants have no names yet. */
function enumsOf(type: TypeDef, owner: string, isKind: boolean, scope: NameScope): GoEnum[] {
  return type.fields.flatMap(({ name: json, shape }) => {
    const leaf = leafOf(shape);
    const values = (leaf.enum ?? []).filter((value) => fitsConstant(leaf, value));
    if (values.length === 0 || (isKind && ["apiVersion", "kind"].includes(json))) return [];
    const name = scope.claim(owner + (pascalCase(json) || "Field"));
    // Sorted, so that a new order in the schema renames nothing. `Keep` comes before `keep`.
    const constants = (values as (string | number)[])
      .sort((a, b) => compareText(String(a), String(b)))
      .map((value) => ({ name: "", value }));
    return [{ name, json, base: scalarType(leaf), constants }];
  });
}

/** A schema may list values that its own type rules out, and Go would refuse those. */
function fitsConstant({ type, format }: Shape, value: unknown): boolean {
  if (type !== "integer") return ["string", "number"].includes(type) && typeof value === type;
  return Number.isSafeInteger(value) && (format !== "int32" || value === (Number(value) | 0));
}

/** Whether a required field leads back to its own struct, which would then have no finite size. */
function holdsItself(api: Api, owner: TypeDef, field: Field): boolean {
  if (owner.custom) return false;
  const held = (each: Field) =>
    requiredOnInput(each) && each.shape.type === "ref" ? [each.shape.id] : [];
  const reached = new Set(held(field));
  for (const id of reached)
    for (const next of typeOf(api, id).fields.flatMap(held)) reached.add(next);
  return reached.has(owner.id);
}
