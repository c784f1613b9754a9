import type { Node } from "@kindsmith/core/sources/io/node";
import { type Graph, type Members, type Presence, provided, required } from "./graph.js";

const PRESENCES: Presence[] = ["required", "optional", "provided"];

/** Forms to which the comparison gives a meaning that a target does not intend. */
const RESERVED = new Set("package module value union intersection apply ArrayType".split(" "));

/** The modules of a surface that a target declared, checked as they are read. */
export function declaredModules(graph: Graph, surface: Node): Members {
  const exportAt = (node: Node) => graph.defer(JSON.stringify(node.path), () => shapeOf(node));

  const shapeOf = (type: Node): number => {
    if (typeof type.value === "string") return graph.add(type.value);
    if (!type.isObject) type.expected("a string, { kind } or { module, export }");
    if (type.get("export").present) {
      const [module, name] = [type.get("module").string(), type.get("export").string()];
      const target = surface.get(module).get(name);
      return target.present ? exportAt(target) : type.fail(`${module} has no export ${name}`);
    }
    // An inline structure may be used twice, or hold itself.
    return graph.defer(type.value, () => {
      const parts = type.get("parts").items();
      const members: Members = new Map(
        parts.map((part, i) => [String(i), required(shapeOf(part))]),
      );
      for (const presence of PRESENCES) {
        for (const [name, member] of type.get(presence).entries()) {
          members.set(name, { presence, shape: shapeOf(member) });
        }
      }
      const kind = type.get("kind").string();
      return graph.add(RESERVED.has(kind) ? `declared ${kind}` : kind, members);
    });
  };

  surface.object();
  return new Map(
    surface.entries().map(([module, exports]) => {
      const members = exports
        .entries()
        .map(([name, type]) => [name, provided(exportAt(type))] as const);
      return [module, provided(graph.add("module", new Map(members)))];
    }),
  );
}
