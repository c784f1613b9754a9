import { escaped } from "@kindsmith/core/markdown-escapes";
import type { Kind } from "@kindsmith/core/model/api";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { checkOf, chooseManifest, type Manifest } from "../content/examples/manifests";
import { yamlSnippet } from "../content/examples/snippets";
import { fieldTree } from "../content/kinds/field-tree";
import { badgesOf, resourceFacts } from "../content/kinds/kind-page";
import type { Edition, Series } from "../content/site";
import type { TreeField, TreeNode } from "../shared/pages";
import { code, codeBlock, description, item, link } from "./text";

/** A kind as Markdown blocks. Each type of object has one section, named by its shortest path. */
export function kindBlocks(series: Series, edition: Edition, kind: Kind, examples: Manifest[]) {
  const type = typeOf(edition.api, kind.type);
  const nodes = fieldTree(series.editions, edition, kind, () => undefined, description);
  const deprecated = kind.deprecated ?? type.deprecated;
  const sections = sectionsOf(nodes, kind.kind);
  const fieldItem = (field: TreeField) => {
    const anchor = sections.get(field.node ?? -1)?.anchor;
    return fieldAsItem(field, anchor ? link(code(field.type), `#${anchor}`) : code(field.type));
  };
  return [
    [code(apiVersionOf(kind)), ...badgesOf(series, edition, kind).map(escaped)].join(", "),
    deprecated ? `**Deprecated.** ${escaped(deprecated)}` : "",
    description(type.description),
    resourceFacts(kind)
      .map(([label, value]) => `- ${label}: ${escaped(value)}`)
      .join("\n"),
    ...exampleBlocks(edition, kind, examples),
    ...[...sections].flatMap(([index, { heading }]) => {
      const node = nodes[index] as TreeNode;
      return [`## ${heading}`, ...constraintsOf(node), ...node.fields.map(fieldItem)];
    }),
  ];
}

function exampleBlocks(edition: Edition, kind: Kind, examples: Manifest[]): string[] {
  if (!kind.resource?.verbs.includes("create")) return [];
  const { manifest, problems } = chooseManifest(
    edition.api,
    kind,
    examples,
    checkOf(edition, kind),
  );
  const caveat = `This is a starting point. The validator still reports: ${problems.join("; ")}`;
  return [
    "## Example",
    codeBlock(yamlSnippet(manifest), "yaml"),
    problems[0] ? escaped(caveat) : "",
  ];
}

/** The sections in the order of a manifest, with the anchors that GitHub and Docusaurus give them. */
function sectionsOf(nodes: TreeNode[], kind: string) {
  const paths = new Map<number, string[]>([[0, []]]);
  for (const [index, path] of paths) {
    for (const { name, node } of nodes[index]?.fields ?? []) {
      // Every kind has the same metadata, which is longer than most kinds.
      const isMetadata = index === 0 && name === "metadata";
      if (node !== undefined && !paths.has(node) && !isMetadata) paths.set(node, [...path, name]);
    }
  }
  const sections = new Map<number, { heading: string; anchor: string }>();
  const uses = new Map([[kind.toLowerCase(), 1]]);
  if (!uses.has("example")) uses.set("example", 1);
  const add = (index: number, path: string[]) => {
    const text = path.join(".") || "Fields";
    const slug = text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-");
    const count = uses.get(slug) ?? 0;
    uses.set(slug, count + 1);
    const anchor = count ? `${slug}-${count}` : slug;
    sections.set(index, { heading: path.length > 0 ? code(text) : text, anchor });
    for (const { name, node = -1 } of nodes[index]?.fields ?? []) {
      const shortest = paths.get(node);
      if (shortest?.join() === [...path, name].join() && !sections.has(node)) add(node, shortest);
    }
  };
  add(0, []);
  return sections;
}

function fieldAsItem(field: TreeField, type: string): string {
  const marks = [
    type,
    field.required && "required",
    field.forbidden && "not allowed here",
    field.deprecated && "deprecated",
  ];
  const details = [
    ...valueLines(field),
    ...constraintsOf(field),
    ...(field.history ?? []).map(({ version, text }) => `- In ${escaped(`${version}: ${text}`)}`),
  ];
  const head = `**${code(field.name)}** (${marks.filter(Boolean).join(", ")})`;
  return item(
    [head, field.description ?? "", ...(field.remarks ?? []), details.join("\n")].filter(Boolean),
  );
}

function valueLines({ values, meanings }: TreeField): string[] {
  if (!values) return [];
  if (!meanings) return [`- Allowed values: ${values.map(code).join(", ")}`];
  const items = values.map((value, index) => `  - ${code(value)} ${meanings[index]}`.trimEnd());
  return ["- Allowed values:", ...items];
}

function constraintsOf({ facts = [], rules = [] }: Pick<TreeField, "facts" | "rules">): string[] {
  return [
    ...facts.map(([label, value]) => `- ${escaped(label)}: ${code(value)}`),
    ...rules.map(
      ({ rule, message }) => `- Rule: ${message ? `${escaped(message)} ` : ""}(${code(rule)})`,
    ),
  ];
}
