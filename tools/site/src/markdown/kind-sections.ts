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

/**
 * The sections of one Markdown file. A CRD repeats a schema wherever it uses it, and so do the CRDs
 * beside it, but types that say the same get one section.
 */
export class Sections {
  private readonly byShape = new Map<number, Section>();
  private readonly shapes = new Map<string, number>();
  private count = 0;

  /**
   * @param root what the kind's paths start with, if anything
   * @returns the sections that a kind adds, in the order of a manifest, and the section of any node
   */
  add(nodes: TreeNode[], root = "") {
    const shapeOf = this.shapesOf(nodes);
    const top: Section = { node: nodes[0] as TreeNode, path: root, alsoAt: [] };
    const children = new Map<Section, Section[]>([[top, []]]);
    for (const [{ node, path }, own] of children) {
      for (const { name, node: index, holds, itemDescription: lead } of node.fields) {
        // Every kind has the same metadata, which is longer than most kinds.
        if (index === undefined || (node === top.node && name === "metadata")) continue;
        const step = (path && `${path}.`) + name + (holds === "item" ? "[]" : holds ? ".*" : "");
        const known = this.byShape.get(shapeOf(index));
        known?.alsoAt.push(step);
        if (known) continue;
        const section = { node: nodes[index] as TreeNode, path: step, lead, alsoAt: [] };
        this.byShape.set(shapeOf(index), section);
        children.set(section, []);
        own.push(section);
      }
    }
    const below = (section: Section): Section[] => [
      section,
      ...(children.get(section) ?? []).flatMap(below),
    ];
    const sectionOf = (index?: number) =>
      index === 0 ? top : index === undefined ? undefined : this.byShape.get(shapeOf(index));
    return { added: below(top), sectionOf };
  }

  /** Numbers the nodes so that those which say the same, in any kind, have the same number. */
  private shapesOf(nodes: TreeNode[]): (index: number) => number {
    const known = new Map<number, number>();
    const shapeOf = (index: number): number => {
      if (known.has(index)) return known.get(index) as number;
      // A type that holds itself has a number of its own meanwhile.
      const own = this.count++;
      known.set(index, own);
      const { fields, facts, rules } = nodes[index] as TreeNode;
      const resolved = fields.map(({ node, ...rest }) => [
        rest,
        node === undefined || shapeOf(node),
      ]);
      const text = JSON.stringify([resolved, facts, rules]);
      const shape = this.shapes.get(text) ?? own;
      this.shapes.set(text, shape);
      known.set(index, shape);
      return shape;
    };
    return shapeOf;
  }
}
