// A template is not YAML until it is rendered, so its keys are read from the indentation alone.
import { append } from "@kindsmith/core/model/collections";

export interface KeyLine {
  line: number;
  column: number;
  /** From the key to the end of the line. */
  text: string;
}

/** The keys of one document. */
export interface Outline {
  first?: KeyLine;
  /** The path in Helm's `# Source:` line. */
  source?: string;
  /** The lines for each path of keys. A path has no list indexes, and a line break between keys. */
  byKeys: Map<string, KeyLine[]>;
}

const KEY = /^([ -]*)["']?([\w./][\w./-]*)["']?:(?:\s|$)/;

export function outlinesOf(text: string): Outline[] {
  let outline: Outline = { byKeys: new Map() };
  const outlines = [outline];
  let parents: { column: number; keys: string }[] = [];
  for (const [index, content] of text.split(/\r?\n/).entries()) {
    if (content.startsWith("---")) {
      outline = { byKeys: new Map() };
      outlines.push(outline);
      parents = [];
    } else if (content.startsWith("# Source: ")) outline.source ??= content.slice(10).trim();
    const [, indent = "", key] = KEY.exec(content) ?? [];
    if (key === undefined) continue;
    const column = indent.length + 1;
    while ((parents.at(-1)?.column ?? 0) >= column) parents.pop();
    const parent = parents.at(-1);
    const keys = parent ? `${parent.keys}\n${key}` : key;
    parents.push({ column, keys });
    const line = { line: index + 1, column, text: content.slice(indent.length).trimEnd() };
    outline.first ??= line;
    append(outline.byKeys, keys, line);
  }
  return outlines;
}
