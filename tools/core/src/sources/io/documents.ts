import {
  type DuplicateKey,
  type Position,
  readDocuments,
  type YamlDocument,
  YamlError,
} from "@kindsmith/runtime/internal-yaml";
import { InputError } from "../../input-error.js";
import { parseJsonDocuments } from "./json.js";
import { COMMENT } from "./json-outline.js";
import { Node, TEMPLATE_HINT } from "./node.js";
import { checkMerged, decodeText } from "./text.js";

export class ParsedDocument {
  /** The root. Its `origin.locate` gives the line and column of any path. */
  readonly node: Node;

  constructor(
    private readonly document: YamlDocument,
    file: string,
  ) {
    this.node = new Node(document.value, { file, locate: document.locate });
  }

  /** In JSON, finding them takes another pass. */
  get duplicates(): DuplicateKey[] {
    return this.document.duplicates;
  }

  /** Where text starts that kubectl drops in silence, and that is not read here either. */
  get ignoredFrom(): Position | undefined {
    return this.document.ignoredFrom;
  }
}

/** The warning for a document's `ignoredFrom`. */
export const IGNORED_TEXT =
  "kubectl ignores the text from here to the next --- line; check the indentation, or put a --- line before it";

/**
 * Reads the documents that hold something from YAML or JSON, in UTF-8 or UTF-16, plain or gzipped.
 *
 * @throws {@link InputError} when the bytes are none of these, or are past a limit
 */
export function parseDocuments(bytes: Uint8Array, file: string): ParsedDocument[] {
  const text = decodeText(bytes, file);
  try {
    return parseText(text, file).map((each) => new ParsedDocument(each, file));
  } catch (error) {
    checkMerged(text, file);
    throw error;
  }
}

function parseText(text: string, file: string): YamlDocument[] {
  const isNamedJson = /\.json(\.gz)?$/i.test(file) && /^\s*(\[|\{(?!\{))/.test(text);
  const startsWithComment = /^\s*(\[\s*)?(\{\s*)?\/[/*]/.test(text);
  if (isNamedJson || startsWithComment) return parseJsonDocuments(text, file);
  if (!/^\s*(\[\s*)?\{\s*"/.test(text)) return parseYaml(text, file);
  try {
    return parseJsonDocuments(text, file);
  } catch (jsonError) {
    const { message, place } = jsonError as InputError;
    // YAML would take a comment of JavaScript's sort for a part of the next key.
    const line = message.endsWith(COMMENT) && text.split("\n", place?.line).at(-1);
    if (line && line[(place?.column ?? 1) - 1] === "/") throw jsonError;
    // Like kubectl, take it for YAML that only starts as JSON does.
    try {
      return parseYaml(text, file);
    } catch (yamlError) {
      throw /^---/m.test(text) ? yamlError : jsonError;
    }
  }
}

function parseYaml(text: string, file: string): YamlDocument[] {
  try {
    return readDocuments(text);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const { line, column, reason } = error;
    const template = templateLine(text, line);
    if (template) throw new InputError(TEMPLATE_HINT, { file, line: template });
    if (/^\s*<(!doctype html|html)/i.test(text)) {
      throw new InputError("this is a web page, not YAML or JSON; use the raw file", { file });
    }
    const hint = /aliases expand|nest/.test(reason) ? "" : hintAt(text, line, reason);
    throw new InputError(`invalid YAML: ${reason}${hint}`, { file, line, column });
  }
}

/** What the parser's own words hide: common mistakes, by the text on and just before its line. */
const COMMON_MISTAKES: [RegExp, string][] = [
  [/^```/m, "remove the Markdown code fence"],
  [/\u00a0/, "replace the non-breaking spaces here with plain ones"],
  [/^[ -]*[\w.]+: +("[^"\n]*|'[^'\n]*)$/m, "is a quote left open?"],
  [/(^|\n)[ -]*([\w.]+: +)?[@`%*][^\n]*$|: [^"'\n{[]*: [^\n]*$/, "put the text in quotes"],
];

function hintAt(text: string, errorLine: number, reason: string): string {
  const lines = text.split(/\r?\n/, errorLine).slice(-2);
  const near = lines.map((line) => line.slice(0, 500)).join("\n");
  const hint = COMMON_MISTAKES.find(([pattern]) => pattern.test(near))?.[1];
  return hint && !reason.includes(hint) ? `; ${hint}` : "";
}

/** The line of a template action that explains a syntax error. Descriptions quote actions too. */
function templateLine(text: string, errorLine: number): number | undefined {
  const lines = text.split("\n", errorLine);
  const control = lines.findIndex((line) =>
    /^(\{\{|\s*\{\{-? *(if|range|with|include) )/.test(line),
  );
  if (control >= 0 && (lines[control]?.startsWith("{{") || control + 3 >= errorLine)) {
    return control + 1;
  }
  return lines.at(-1)?.includes("{{") ? errorLine : undefined;
}
