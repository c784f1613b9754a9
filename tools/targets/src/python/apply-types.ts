import {
  type Api,
  type Field,
  groupBy,
  leafOf,
  requiredOnInput,
  type Shape,
  type TypeDef,
  type TypeId,
  typeOf,
} from "../kit/index.js";

/** The types that server-side apply adds to an API. */
export interface ApplyTypes {
  types: TypeDef[];
  /** For each of them that equals another type, that other type. */
  aliases: Map<TypeId, TypeId>;
}

/** The id of a type's apply form. No id of the API's own has a space. */
export const applyId = (id: TypeId): TypeId => `${id} apply`;

/** The id of a kind's apply form without `apiVersion` and `kind`, which its constant fills in. */
export const changesId = (id: TypeId): TypeId => `${id} changes`;

export const isTypeMeta = ({ name }: Field): boolean => name === "apiVersion" || name === "kind";

/**
 * Python cannot derive a partial type from a whole one, so each is written out, without the
 * descriptions. Only what the server merges is partial. What it replaces whole, such as an item of
 * an atomic list, keeps its plain type, as no other manager can supply its required fields.
 *
 * @param resources the types of the kinds that can be applied
 * @param identical for each repeated type of the API, the one that stands for it
 * @param claim reserves a name in a module
 */
export function applyTypes(
  api: Api,
  resources: Set<TypeId>,
  identical: Map<TypeId, TypeId>,
  claim: (module: string, wanted: string) => string,
): ApplyTypes {
  const merges = mergesFrom(api, resources);
  const uses = groupBy(merges, (merge) => merge.type);
  const mergedFields = new Set(merges.map((merge) => merge.field));
  // A type in several places demands only the keys that all of them need.
  const isKey = (id: TypeId, field: Field) =>
    requiredOnInput(field) && !!uses.get(id)?.every(({ keys }) => keys.includes(field.name));

  const partial = new Set(resources);
  for (const id of uses.keys()) {
    const { fields } = typeOf(api, id);
    if (fields.some((field) => requiredOnInput(field) && !isKey(id, field))) partial.add(id);
  }
  for (const id of partial) for (const { owner } of uses.get(id) ?? []) partial.add(owner);

  const applied = (shape: Shape): Shape => {
    if (shape.type === "array") return { ...shape, items: applied(shape.items) };
    if (shape.type === "map") return { ...shape, values: applied(shape.values) };
    return shape.type === "ref" ? { ...shape, id: applyId(shape.id) } : shape;
  };

  const types: TypeDef[] = [];
  const aliases = new Map<TypeId, TypeId>();
  const written = new Map<string, TypeId>();
  for (const { id, module, name, className, fields, open } of Object.values(api.types)) {
    if (!resources.has(id) && !uses.has(id)) continue;
    const demands = (field: Field) => (resources.has(id) ? isTypeMeta(field) : isKey(id, field));
    const type: TypeDef = {
      id: applyId(id),
      module,
      name: claim(module, `${name}Apply`),
      className,
      open,
      fields: fields.map((field) => {
        const shape = mergedFields.has(field) ? applied(field.shape) : field.shape;
        const required = demands(field) || undefined;
        return { name: field.name, shape: { ...shape, default: undefined }, required };
      }),
    };
    types.push(type);
    if (resources.has(id)) {
      const rest = type.fields.filter((field) => !isTypeMeta(field));
      types.push({ ...type, id: changesId(id), name: claim(module, `_${name}`), fields: rest });
    }

    const original = identical.get(id) ?? id;
    const signature = JSON.stringify([original, fields.map(demands)]);
    const equal = partial.has(id) ? written.get(signature) : original;
    if (equal) aliases.set(type.id, equal);
    else written.set(signature, type.id);
  }
  return { types, aliases };
}

/** A field whose objects the server merges key by key. */
interface Merge {
  owner: TypeId;
  field: Field;
  type: TypeId;
  /** The fields by which the server pairs the objects, if they are a list's items. */
  keys: string[];
}

function mergesFrom(api: Api, resources: Set<TypeId>): Merge[] {
  const merges: Merge[] = [];
  const reached = new Set(resources);
  for (const owner of reached) {
    for (const field of typeOf(api, owner).fields) {
      const leaf = leafOf(field.shape);
      if (leaf.type !== "ref" || resources.has(leaf.id)) continue;
      const keys = mergeKeys(field.shape, field.patchMergeKey);
      if (!keys || typeOf(api, leaf.id).mapType === "atomic") continue;
      merges.push({ owner, field, type: leaf.id, keys });
      reached.add(leaf.id);
    }
  }
  return merges;
}

/** The keys that identify the objects in a shape, or nothing if the server replaces it whole. */
function mergeKeys(shape: Shape, patchMergeKey?: string): string[] | undefined {
  if (shape.type === "map") return shape.mapType === "atomic" ? undefined : mergeKeys(shape.values);
  if (shape.type !== "array") return [];
  if (shape.listType) return shape.listType === "map" ? shape.mapKeys : undefined;
  return patchMergeKey ? [patchMergeKey] : undefined;
}
