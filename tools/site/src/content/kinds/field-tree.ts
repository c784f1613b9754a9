import type { Field, Kind, TypeDef } from "@kindsmith/core/model/api";
import type { Link, TreeField, TreeNode } from "../../shared/pages";
import type { Edition } from "../site";
import { renderDescription } from "../text/description";
import type { Trail } from "./demands";
import { checkFacts, checkRules, memberOf, rulesOf, typeLabel } from "./field-facts";
import { absentFields, historyOf } from "./field-history";
import { Lineage } from "./lineage";
import { type Render, serverView, type Treatment, treatmentsAt } from "./server-view";

interface Place {
  lineage: Lineage;
  trail: Trail;
  treatments: Treatment[];
}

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
  const places: Place[] = [];
  const indexes = new Map<string, number>();
  const nodeOf = (lineage: Lineage, trail: Trail): number => {
    const treatments = treatmentsAt(edition, kind, trail, lineage.types[here] as TypeDef);
    const key = `${lineage.id} ${JSON.stringify(treatments)}`;
    if (!indexes.has(key)) indexes.set(key, places.push({ lineage, trail, treatments }) - 1);
    return indexes.get(key) as number;
  };

  const describeField = ({ lineage, trail }: Place, field: Field, treatment?: Treatment) => {
    const type = lineage.types[here] as TypeDef;
    const inner = lineage.fields.get(field.name)?.inner as Lineage;
    const own = inner.types[here];
    const description = field.description ?? own?.description;
    const holds = memberOf(field.shape);
    const ofItems = holds && (own?.description ?? edition.crds.itemDescriptions.get(field));
    return {
      name: field.name,
      type: typeLabel(field.shape, edition.api),
      node: own && nodeOf(inner, [...trail, { type, field }]),
      holds,
      deprecated: field.deprecated ? true : undefined,
      ...serverView({ edition, treatment, type, field, description }, render),
      itemDescription: (ofItems !== description && render(ofItems)) || undefined,
      rules: unlessEmpty(rulesOf(field.shape)),
      history: unlessEmpty(historyOf(lineage, field.name)),
    } satisfies TreeField;
  };

  nodeOf(Lineage.ofKind(editions, kind), []);
  const nodes: TreeNode[] = [];
  // `describeField` adds to the list as it meets new types.
  for (const place of places) {
    const { lineage, treatments } = place;
    const type = lineage.types[here] as TypeDef;
    const fields = type.fields
      .map((field, index) => describeField(place, field, treatments[index]))
      .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false));
    const facts = checkFacts(type.checks);
    if (type.open) facts.push(["Other fields", "kept"]);
    if (type.mapType) facts.push(["Map type", type.mapType]);
    nodes.push({
      symbol: symbolOf(type),
      fields: nodes.length === 0 ? manifestOrder(fields) : fields,
      absent: unlessEmpty(absentFields(lineage, here, kind)),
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
