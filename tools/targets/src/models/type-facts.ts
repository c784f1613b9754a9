import {
  apiVersionOf,
  type Field,
  indent,
  leafOf,
  type ModuleFile,
  requiredByClientNode,
  requiredOnInput,
  stringLiteral,
  type TypeDef,
} from "../kit/index.js";
import type { Layout } from "./layout.js";

/**
 * Adds a module's entries to the global tables that `Apply` and `Stored` read. The runtime's
 * `object-types/facts.ts` declares the tables, and says why these facts are not in the classes.
 */
export function addTypeFacts(file: ModuleFile, layout: Layout, types: TypeDef[]): void {
  const perField = (entriesOf: (field: Field) => string[]) => {
    const lines: string[] = [];
    for (const { className, fields } of types) {
      for (const field of fields) {
        for (const entry of entriesOf(field)) {
          const type = `${file.symbol(layout.runtime, "Fields")}<${className}>`;
          lines.push(`${stringLiteral(entry)}(): ${type};`);
        }
      }
    }
    return lines;
  };
  const tables = {
    KindsmithNamespacedKinds: types.flatMap((type) => {
      const kind = layout.kindOf(type);
      if (kind?.resource?.scope !== "Namespaced") return [];
      return `${stringLiteral(`${apiVersionOf(kind)} ${kind.kind}`)}: true;`;
    }),
    KindsmithListKeys: perField((field) =>
      requiredListKeys(field, layout).map((key) => `${field.name} ${key}`),
    ),
    KindsmithQuantities: perField((field) =>
      leafOf(field.shape).type === "quantity" ? [field.name] : [],
    ),
  };
  const interfaces = Object.entries(tables)
    .filter(([, entries]) => entries.length > 0)
    .map(([name, entries]) => `interface ${name} {\n${indent(entries.join("\n"))}\n}`);
  if (interfaces.length > 0) file.add(`declare global {\n${indent(interfaces.join("\n"))}\n}`);
}

/**
 * The keys of a list's items that an apply must give. A key that the class leaves optional has a
 * default, as a port's `protocol` has, and requiring it would keep instances from being applied.
 */
function requiredListKeys({ shape, patchMergeKey }: Field, layout: Layout): string[] {
  if (shape.type !== "array" || shape.items.type !== "ref") return [];
  if (shape.listType === "atomic") return [];
  const keys = shape.mapKeys ?? [patchMergeKey];
  const item = layout.original(shape.items.id);
  return item.fields
    .filter((field) => keys.includes(field.name))
    .filter((field) => requiredOnInput(field) || requiredByClientNode(item, field))
    .map((field) => field.name);
}
