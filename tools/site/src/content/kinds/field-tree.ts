import type { Field, Kind, TypeDef } from "@kindsmith/core/model/api";
import { leafOf, typeOf } from "@kindsmith/core/model/query";
import type { Link, TreeField, TreeNode } from "../../shared/pages";
import type { Edition } from "../site";
import { renderDescription } from "../text/description";
import { kindIn } from "./catalog";
import { checkFacts, checkRules, rulesOf, typeLabel } from "./field-facts";
import { absentFields, fieldIn, historyOf, type Lineage } from "./field-history";
import { factsAt, type Render, serverView, type Trail } from "./server-view";

const FIRST_FIELDS = ["apiVersion", "kind", "metadata", "spec"];

/**
 * A kind's fields as a graph. Paths share a node if they have the same type and history, and the
 * server treats them alike.
 */
export function fieldTree(
  editions: Edition[],
  edition: Edition,
  kind: Kind,
  symbolOf: (type: TypeDef) => Link | undefined,
  render: Render = renderDescription,
): TreeNode[] {
  const here = editions.indexOf(edition);
  const places: { lineage: Lineage; trail: Trail }[] = [];
  const indexes = new Map<string, number>();
  const nodeOf = (lineage: Lineage, trail: Trail): number => {
    const type = lineage[here] as TypeDef;
    const treatment = type.custom ? [] : type.fields.map((field) => factsAt(trail, type, field));
    const key = lineage.map((each) => each?.id).join() + JSON.stringify(treatment);
    if (!indexes.has(key)) indexes.set(key, places.push({ lineage, trail }) - 1);
    return indexes.get(key) as number;
  };

  const describeField = (field: Field, lineage: Lineage, trail: Trail): TreeField => {
    const type = lineage[here] as TypeDef;
    const inner = fieldIn(lineage, field.name).map((self, index) => {
      const leaf = self && leafOf(self.shape);
      return leaf?.type === "ref" ? editions[index]?.api.types[leaf.id] : undefined;
    });
    const description = field.description ?? inner[here]?.description;
    return {
      name: field.name,
      type: typeLabel(field.shape, edition.api),
      node: inner[here] && nodeOf(inner, [...trail, [type.className, field.name]]),
      deprecated: field.deprecated ? true : undefined,
      ...serverView({ edition, trail, type, field, description }, render),
      rules: unlessEmpty(rulesOf(field.shape)),
      history: unlessEmpty(historyOf(editions, lineage, field.name, inner)),
    };
  };

  nodeOf(
    editions.map((each) => kindIn(each, kind) && typeOf(each.api, kind.type)),
    [],
  );
  const nodes: TreeNode[] = [];
  // `describeField` adds to the list as it meets new types.
  for (const { lineage, trail } of places) {
    const type = lineage[here] as TypeDef;
    const fields = type.fields
      .map((field) => describeField(field, lineage, trail))
      .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false));
    const facts = checkFacts(type.checks);
    if (type.open) facts.push(["Other fields", "kept"]);
    if (type.mapType) facts.push(["Map type", type.mapType]);
    nodes.push({
      symbol: symbolOf(type),
      fields: nodes.length === 0 ? manifestOrder(fields) : fields,
      absent: unlessEmpty(absentFields(editions, here, lineage, kind)),
      facts: unlessEmpty(facts),
      rules: unlessEmpty(checkRules(type.checks)),
    });
  }
  return nodes;
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

function manifestOrder(fields: TreeField[]): TreeField[] {
  const rank = ({ name }: TreeField) =>
    FIRST_FIELDS.includes(name) ? FIRST_FIELDS.indexOf(name) : name === "status" ? 9 : 8;
  return fields.toSorted((a, b) => rank(a) - rank(b));
}
