// Helm says which template each object comes from, but not which line. That is found by looking
// for the same keys in the template's text.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseDocuments } from "@kindsmith/core/sources/io/documents";
import { listFiles, readBytes } from "@kindsmith/core/sources/io/files";
import { decodeText } from "@kindsmith/core/sources/io/text";
import { type FilePosition, ifReadable, type ManifestFile, textIfReadable } from "../files.js";
import { textAt } from "../objects.js";
import { type KeyLine, type Outline, outlinesOf } from "./outline.js";

/** How many files are looked at to find the chart of piped output. */
const MAX_SEARCHED_FILES = 20_000;

interface Section {
  /** The path in the `# Source:` line. */
  source: string;
  rendered: Outline;
}

/** The documents of Helm's output that hold something, by their first line. */
export function sectionsOf(output: Uint8Array): Map<number, Section> {
  const sections = new Map<number, Section>();
  let source: string | undefined;
  for (const rendered of outlinesOf(ifReadable(() => decodeText(output, "")) ?? "")) {
    // A file in crds/ has one such line for all its documents.
    source = rendered.source ?? source;
    if (source && rendered.first) sections.set(rendered.first.line, { source, rendered });
  }
  return sections;
}

/** A template's text, and its file or else the place to name in its stead. */
export interface Template {
  text: string;
  file: string | FilePosition;
}

/** @param templateAt gives the template for the path in a `# Source:` line */
export function helmSourceMaps(
  output: Uint8Array,
  templateAt: (source: string) => Template,
): NonNullable<ManifestFile["sourceMapOf"]> {
  let sections: Map<number, Section> | undefined;
  const templates = new Map<string, Template & { outlines: Outline[] }>();
  const templateOf = (source: string) => {
    let template = templates.get(source);
    if (!template) {
      const found = templateAt(source);
      template = { ...found, outlines: outlinesOf(found.text) };
      templates.set(source, template);
    }
    return template;
  };

  return ({ node, at, kind }) => {
    sections ??= sectionsOf(output);
    const section = sections.get(node.origin.locate?.([])?.line ?? 0);
    if (!section) return undefined;
    const { rendered } = section;
    const { file, outlines } = templateOf(section.source);
    const placeOf = ({ text, ...position }: Omit<FilePosition, "file">) =>
      typeof file === "string" ? { file, ...position, text } : { ...file, text };
    const template = likest(outlines, rendered, kind);
    return (steps) => {
      const path = [...at, ...steps];
      for (; template && path.length > 0; path.pop()) {
        const keys = path.filter((step) => typeof step === "string").join("\n");
        const line = node.origin.locate?.(path)?.line;
        const found = counterpart(template.byKeys.get(keys), rendered.byKeys.get(keys), line);
        if (found) return placeOf(found);
      }
      return placeOf({ line: template?.first?.line ?? 1, column: 1 });
    };
  };
}

/** The document of a template that most likely gave a rendered one. */
function likest(outlines: Outline[], rendered: Outline, kind: string): Outline | undefined {
  const filled = outlines.filter(({ first }) => first);
  const textOf = (outline: Outline, keys: string) => outline.byKeys.get(keys)?.[0]?.text;
  const ofKind = filled.filter((each) => textOf(each, "kind")?.endsWith(kind));
  const name = textOf(rendered, "metadata\nname") ?? "";
  // Names in one template mostly differ in what follows their last action.
  const ending = (each: Outline) => textOf(each, "metadata\nname")?.split("}}").at(-1) ?? "";
  const named = ofKind.filter((each) => name.endsWith(ending(each)));
  return named.sort((a, b) => ending(b).length - ending(a).length)[0] ?? ofKind[0] ?? filled[0];
}

/** Of a template's lines with the same keys, the one that gave the rendered line. */
function counterpart(written: KeyLine[] = [], rendered: KeyLine[] = [], line = 0) {
  if (written.length <= 1) return written[0];
  const index = rendered.findLastIndex((each) => each.line <= line);
  if (written.length === rendered.length) return written[Math.max(0, index)];
  return (
    written.find(({ text }) => text === rendered[index]?.text) ??
    written.find(({ text }) => text.includes("{{")) ??
    written[0]
  );
}

/** Finds the templates of piped output, among the charts in and below the current folder. */
export function templateFinder(): (source: string) => Template {
  let charts: { name: string; folder: string }[] | undefined;
  const fileOf = (source: string) => {
    if (existsSync(source)) return source;
    charts ??= chartsHere();
    const [, name, rest = ""] = /^([^/]*)\/(.*)/.exec(source) ?? [];
    const paths = charts
      .filter((each) => each.name === name)
      .map((each) => join(each.folder, rest));
    return paths.find(existsSync) ?? source;
  };
  return (source) => {
    const file = fileOf(source);
    return { file, text: textIfReadable(file) };
  };
}

function chartsHere() {
  const charts: { name: string; folder: string }[] = [];
  let count = 0;
  ifReadable(() => {
    for (const file of listFiles(".")) {
      if (++count > MAX_SEARCHED_FILES) break;
      if (basename(file) !== "Chart.yaml") continue;
      const chart = ifReadable(() => parseDocuments(readBytes(file), file))?.[0]?.node.value;
      charts.push({ name: textAt(chart, "name"), folder: dirname(file) });
    }
  });
  return charts;
}
