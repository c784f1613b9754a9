import {
  type Api,
  type Edition,
  type Field,
  groupBy,
  type Kind,
  kindsByType,
  NameScope,
  referencesOf,
  requiredFields,
  type Shape,
  type TypeDef,
  type TypeId,
  typeOf,
  typesByModule,
} from "../kit/index.js";
import { isTypeMeta } from "../python/apply-types.js";
import { modulePaths } from "../python/names.js";
import { fieldNames, snakeName } from "./names.js";

/**
 * Where one edition's models are. Every type is a class of its own, even beside an identical one,
 * so no program can depend on two being the same, and no release breaks one by parting them.
 */
export interface Layout {
  /** The package's folder. */
  root: string;
  api: Api;
  modules: Map<string, TypeDef[]>;
  /** Each module's path. */
  paths: Map<string, string>;
  kindOf(type: TypeDef): Kind | undefined;
  attributesOf(type: TypeDef): Attribute[];
}

export interface Attribute {
  name: string;
  field: Field;
  /** A kind's `apiVersion` and `kind` are `fixed`. */
  presence: "required" | "optional" | "fixed";
  /** What the server holds to 32 bits here: an integer with the format `int32`, an int-or-string. */
  int32: Shape["type"][];
}

export function layoutOf(root: string, edition: Edition): Layout {
  const { api } = edition;
  const kinds = kindsByType(api);
  const requiredIn = requiredFields(api);
  const kindOf = (type: TypeDef) =>
    type.fields.filter(isTypeMeta).length === 2 ? kinds.get(type.id) : undefined;
  const attributesOf = (type: TypeDef) => {
    const required = requiredIn(type);
    const int32 = heldTo32Bits(api, type);
    return [...fieldNames(type)].map(([field, name]): Attribute => {
      const isFixed = isTypeMeta(field) && field.shape.enum?.length === 1 && kindOf(type);
      const presence = isFixed ? "fixed" : required.includes(field) ? "required" : "optional";
      return { name, field, presence, int32 };
    });
  };
  const modules = typesByModule(Object.values(api.types));
  return { root, api, modules, paths: modulePaths(root, edition), kindOf, attributesOf };
}

/** Before Kubernetes 1.36, a custom resource may have any integer where its CRD says `int32`. */
function heldTo32Bits({ kubernetes = "" }: Api, { custom }: TypeDef): Attribute["int32"] {
  if (!custom) return ["integer", "int-or-string"];
  return Number(kubernetes.split(".")[1]) >= 36 ? ["integer"] : [];
}

/**
 * A module's types by the file that they go in. Defining a class takes time, so types that have
 * nothing to do with each other, as two CRDs' do, load apart.
 */
export function filesOfModule(api: Api, types: TypeDef[]): Map<string, TypeDef[]> {
  const leaders = new Map<TypeId, TypeId>(types.map(({ id }) => [id, id]));
  const leaderOf = (id: TypeId): TypeId => {
    const next = leaders.get(id) as TypeId;
    return next === id ? id : leaderOf(next);
  };
  for (const type of types) {
    for (const used of referencesOf(type).filter((id) => leaders.has(id))) {
      const [first, second] = [leaderOf(type.id), leaderOf(used)].sort() as [TypeId, TypeId];
      leaders.set(second, first);
    }
  }
  const names = new NameScope();
  return new Map(
    [...groupBy(types, ({ id }) => leaderOf(id))].map(([leader, members]) => [
      names.claim(`_${snakeName(typeOf(api, leader).name)}`),
      members,
    ]),
  );
}
