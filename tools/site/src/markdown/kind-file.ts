import { counted } from "@kindsmith/core/counted";
import { escaped } from "@kindsmith/core/markdown-escapes";
import type { Kind } from "@kindsmith/core/model/api";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { checkOf, chooseManifest, type Manifest } from "../content/examples/manifests";
import { fieldTree } from "../content/kinds/field-tree";
import { resourceFacts } from "../content/kinds/kind-facts";
import { badgesOf } from "../content/kinds/kind-page";
import { kubectlFactsOf } from "../content/kinds/short-names";
import type { Edition, Series } from "../content/site";
import type { TreeField, TreeNode, TreeRule } from "../shared/pages";
import { Slugs } from "../shared/slugs";
import { type Section, Sections } from "./kind-sections";
import { cell, code, codeBlock, description, link, table } from "./text";

/** What the kinds in one file share. */
export class FileOutline {
  readonly slugs = new Slugs();
  readonly sections = new Sections();
  readonly anchors = new Map<Section, string>();
}

/** A kind as Markdown, with one table for each type of object in it. */
export class KindFile {
  private readonly nodes: TreeNode[];
  private readonly added: Section[];
  private readonly sectionOf: (node?: number) => Section | undefined;
  private readonly anchors: FileOutline["anchors"];
  private readonly rulesAnchor: string | undefined;
  private readonly hasExample: boolean;

  /** @param shared has had all before the kind's sections, if the file has other kinds */
  constructor(
    private readonly series: Series,
    private readonly edition: Edition,
    private readonly kind: Kind,
    shared?: FileOutline,
  ) {
    const { slugs, sections, anchors } = shared ?? new FileOutline();
    this.nodes = fieldTree(series.editions, edition, kind, () => undefined, description);
    const { added, sectionOf } = sections.add(this.nodes, shared && kind.kind);
    [this.added, this.sectionOf, this.anchors] = [added, sectionOf, anchors];
    this.hasExample = kind.resource?.verbs.includes("create") ?? false;
    if (!shared) slugs.next(kind.kind);
    if (this.hasExample) slugs.next("Example");
    for (const section of added) anchors.set(section, slugs.next(section.path || "Fields"));
    this.rulesAnchor = added.some(ruleCount) ? slugs.next("Rules") : undefined;
  }

  /** The anchor of the table that has the field at a path. */
  anchorOf(path: string[]): string | undefined {
    const holder = path
      .slice(0, -1)
      .reduce(
        (index, name) => this.nodes[index]?.fields.find((each) => each.name === name)?.node ?? -1,
        0,
      );
    return this.anchors.get(this.sectionOf(holder) as Section);
  }

  /** @param marks those of its sections' headings */
  blocks(examples: Manifest[], marks = "##"): string[] {
    const { series, edition, kind } = this;
    const type = typeOf(edition.api, kind.type);
    const deprecated = kind.deprecated ?? type.deprecated;
    const columns = kubectlFactsOf(edition, kind).columns.map(
      ({ name, jsonPath }) => `${escaped(name)} (${code(jsonPath)})`,
    );
    const rules = this.added.flatMap((section) => ruleRows(section, this.anchors.get(section)));
    return [
      [code(apiVersionOf(kind)), ...badgesOf(series, edition, kind).map(escaped)].join(", "),
      deprecated ? `**Deprecated.** ${escaped(deprecated)}` : "",
      description(type.description),
      [
        // Every custom resource has the same verbs.
        ...resourceFacts(edition, kind)
          .filter(([label]) => !type.custom || label !== "Verbs")
          .map(([label, value]) => `- ${label}: ${escaped(value)}`),
        ...(columns.length > 0 ? [`- Columns: ${columns.join(", ")}`] : []),
      ].join("\n"),
      ...(this.hasExample ? [`${marks} Example`, ...this.example(examples)] : []),
      ...this.added.flatMap((section) => this.section(section, marks)),
      rules.length > 0 ? `${marks} Rules` : "",
      table(["On", "Message", "Rule"], rules),
    ];
  }

  private section(section: Section, marks: string): string[] {
    const { node, path, lead = "", alsoAt } = section;
    const count = ruleCount(section);
    const remarks = [
      alsoAt.length > 0 && `Also at ${alsoAt.map(code).join(", ")}.`,
      count > 0 && `It has ${link(counted(count, "rule"), `#${this.rulesAnchor}`)}.`,
    ];
    return [
      `${marks} ${path ? code(path) : "Fields"}`,
      lead,
      remarks.filter(Boolean).join(" "),
      factsOf(node),
      table(
        ["Field", "Type", "Description"],
        node.fields.map((field) => this.row(field, node === this.nodes[0])),
      ),
    ];
  }

  private example(examples: Manifest[]): string[] {
    const { edition, kind } = this;
    const { yaml, problems } = chooseManifest(edition.api, kind, examples, checkOf(edition, kind));
    const caveat = `This is a starting point. The validator still reports: ${problems.join("; ")}`;
    return [codeBlock(yaml, "yaml"), problems[0] ? escaped(caveat) : ""];
  }

  private row(field: TreeField, isTop: boolean): string[] {
    const { name, type, values, meanings, holds, itemDescription, history = [] } = field;
    // Every kind describes these two in the same many words.
    if (isTop && /^(apiVersion|kind)$/.test(name) && values?.length === 1) {
      return [code(name), code(type), code(values[0] as string)];
    }
    const section = this.sectionOf(field.node);
    const marks = [
      field.required && "required",
      field.mayBeRequired && "may be required",
      field.forbidden && "not allowed here",
      field.deprecated && "deprecated",
    ];
    const allowed = values?.map((value, index) =>
      `${code(value)} ${meanings?.[index] ?? ""}`.trim(),
    );
    // Its own section has what is said of each object, unless it shares that with another field.
    const each = itemDescription !== section?.lead && itemDescription;
    return [
      cell([code(name), ...marks.map((mark) => mark && `**${mark}**`)]),
      cell([section ? link(code(type), `#${this.anchors.get(section)}`) : code(type)]),
      cell([
        field.description,
        each && `Each ${holds}:\n${each}`,
        ...(field.remarks ?? []),
        allowed && `Values:${meanings ? ["", ...allowed].join("\n- ") : ` ${allowed.join(", ")}`}`,
        factsOf(field),
        ...history.map(({ version, text }) => escaped(`In ${version}: ${text}`)),
      ]),
    ];
  }
}

function factsOf({ facts = [] }: Pick<TreeField, "facts">): string {
  return facts.map(([label, value]) => `${escaped(label)}: ${code(value)}`).join("; ");
}

function ruleCount({ node }: Section): number {
  return [node, ...node.fields].reduce((sum, { rules = [] }) => sum + rules.length, 0);
}

function ruleRows({ node, path }: Section, anchor?: string): string[][] {
  const rowsAt = (place: string, rules: TreeRule[] = []) =>
    rules.map(({ rule, message, messageExpression, each }) => {
      const suffix = each === "item" ? "[]" : each ? ".*" : "";
      return [
        cell([link(place ? code(place + suffix) : "The object", `#${anchor}`)]),
        cell([message && escaped(message), messageExpression && code(messageExpression)]),
        cell([code(rule)]),
      ];
    });
  return [
    ...rowsAt(path, node.rules),
    ...node.fields.flatMap(({ name, rules }) => rowsAt(path ? `${path}.${name}` : name, rules)),
  ];
}
