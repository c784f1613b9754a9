import { type HyphenatedField, providerKey } from "@kindsmith/runtime/internal";
import {
  type Api,
  type Field,
  leafOf,
  type Shape,
  type TypeDef,
  typeOf,
  typesReaching,
} from "../kit/index.js";

const isRespelt = ({ name }: Field) => providerKey(name) !== name;

/**
 * Gives, for a kind's type, the table with which its class finds the fields that the provider
 * respells. Nearly all kinds have none, and get no table.
 */
export function hyphenatedFieldsIn(api: Api): (root: TypeDef) => HyphenatedField[][] | undefined {
  const leading = typesReaching(api, (type) => type.fields.some(isRespelt));
  return (root) => {
    if (!leading.has(root.id)) return undefined;
    const indexes = new Map([[root.id, 0]]);
    const describe = (field: Field): HyphenatedField[] => {
      const { name, shape } = field;
      const leaf = leafOf(shape);
      if (leaf.type !== "ref" || !leading.has(leaf.id)) return isRespelt(field) ? [{ name }] : [];
      if (!indexes.has(leaf.id)) indexes.set(leaf.id, indexes.size);
      return [{ name, type: indexes.get(leaf.id), depth: depthOf(shape) || undefined }];
    };
    const table: HyphenatedField[][] = [];
    // The loop also visits the types that it finds on its way.
    for (const id of indexes.keys()) table.push(typeOf(api, id).fields.flatMap(describe));
    return table;
  };
}

function depthOf(shape: Shape): number {
  if (shape.type === "array") return 1 + depthOf(shape.items);
  return shape.type === "map" ? 1 + depthOf(shape.values) : 0;
}
