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
import { type Section, sectionsOf } from "./kind-sections";
import { cell, code, codeBlock, description, link, table } from "./text";

/** A kind as Markdown, with one table for each type of object in it. */
export class KindFile {
  private readonly nodes: TreeNode[];
  private readonly sections: Map<number, Section>;
  private readonly anchors = new Map<Section, string>();
  private readonly hasExample: boolean;

  /** @param slugs has had the headings before the kind's sections, if it shares its file */
  constructor(
    private readonly series: Series,
    private readonly edition: Edition,
    private readonly kind: Kind,
    slugs?: Slugs,
  ) {
    this.nodes = fieldTree(series.editions, edition, kind, () => undefined, description);
    this.sections = sectionsOf(this.nodes);
    this.hasExample = kind.resource?.verbs.includes("create") ?? false;
    const headings = slugs ?? new Slugs();
    if (!slugs) headings.next(kind.kind);
    if (this.hasExample) headings.next("Example");
    for (const section of new Set(this.sections.values())) {
      this.anchors.set(section, headings.next(section.path || "Fields"));
    }
  }

  /** The anchor of the table that has the field at a path. */
  anchorOf(path: string[]): string | undefined {
    const holder = path
      .slice(0, -1)
      .reduce(
        (index, name) => this.nodes[index]?.fields.find((each) => each.name === name)?.node ?? -1,
        0,
      );
    return this.anchors.get(this.sections.get(holder) as Section);
  }

  /** @param marks those of its sections' headings */
  blocks(examples: Manifest[], marks = "##"): string[] {
    const { series, edition, kind } = this;
    const type = typeOf(edition.api, kind.type);
    const deprecated = kind.deprecated ?? type.deprecated;
    const columns = kubectlFactsOf(edition, kind).columns.map(
      ({ name, jsonPath }) => `${escaped(name)} (${code(jsonPath)})`,
    );
    const rules = [...this.anchors].flatMap(([section, anchor]) => ruleRows(section, anchor));
    return [
      [code(apiVersionOf(kind)), ...badgesOf(series, edition, kind).map(escaped)].join(", "),
      deprecated ? `**Deprecated.** ${escaped(deprecated)}` : "",
      description(type.description),
      [
        ...resourceFacts(edition, kind).map(([label, value]) => `- ${label}: ${escaped(value)}`),
        ...(columns.length > 0 ? [`- Columns: ${columns.join(", ")}`] : []),
      ].join("\n"),
      ...(this.hasExample ? [`${marks} Example`, ...this.example(examples)] : []),
      ...[...this.anchors.keys()].flatMap(({ node, path, lead = "", alsoAt }) => [
        `${marks} ${path ? code(path) : "Fields"}`,
        alsoAt.length > 0 ? `Also at ${alsoAt.map(code).join(", ")}.` : "",
        lead,
        factsOf(node),
        table(
          ["Field", "Type", "Description"],
          node.fields.map((field) => this.row(field, !path)),
        ),
      ]),
      rules.length > 0 ? `${marks} Rules` : "",
      table(["On", "Message", "Rule"], rules),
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
    const section = this.sections.get(field.node ?? -1);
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

function ruleRows({ node, path }: Section, anchor: string): string[][] {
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
