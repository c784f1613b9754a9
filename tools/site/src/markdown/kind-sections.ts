import type { TreeNode } from "../shared/pages";

export interface Section {
  node: TreeNode;
  /** The shortest way to it from the kind, with `[]` after a list and `.*` after a map. */
  path: string;
  /** What the list or the map that holds it says of each. */
  lead?: string;
  /** The other fields that have the same type. */
  alsoAt: string[];
}

/** A kind's types of object, each once and in the order of a manifest, by their nodes. */
export function sectionsOf(nodes: TreeNode[]): Map<number, Section> {
  const twin = firstTwins(nodes);
  const sections = new Map<number, Section & { parent?: number }>([
    [0, { node: nodes[0] as TreeNode, path: "", alsoAt: [] }],
  ]);
  for (const [parent, { node, path }] of sections) {
    for (const { name, node: index, holds, itemDescription: lead } of node.fields) {
      // Every kind has the same metadata, which is longer than most kinds.
      if (index === undefined || (!path && name === "metadata")) continue;
      const step = (path && `${path}.`) + name + (holds === "item" ? "[]" : holds ? ".*" : "");
      const own = nodes[twin(index)] as TreeNode;
      const known = sections.get(twin(index));
      if (known) known.alsoAt.push(step);
      else sections.set(twin(index), { node: own, path: step, lead, parent, alsoAt: [] });
    }
  }

  const ordered = new Map<number, Section>();
  const add = (index: number) => {
    ordered.set(index, sections.get(index) as Section);
    for (const [child, { parent }] of sections) if (parent === index) add(child);
  };
  add(0);
  for (const index of nodes.keys()) {
    const section = sections.get(twin(index));
    if (section) ordered.set(index, section);
  }
  return ordered;
}

/** A CRD repeats a schema wherever it uses it. This gives the first node that says the same. */
function firstTwins(nodes: TreeNode[]): (index: number) => number {
  const twins = new Map<number, number>();
  const byText = new Map<string, number>();
  const twin = (index: number): number => {
    if (twins.has(index)) return twins.get(index) as number;
    // A type that holds itself stands for itself meanwhile.
    twins.set(index, index);
    const { fields, facts, rules } = nodes[index] as TreeNode;
    const resolved = fields.map(({ node, ...rest }) => [rest, node === undefined || twin(node)]);
    const text = JSON.stringify([resolved, facts, rules]);
    twins.set(index, byText.get(text) ?? index);
    byText.set(text, twins.get(index) as number);
    return twins.get(index) as number;
  };
  return twin;
}
