// kubectl ignores indentation inside brackets and quotes, as in a list whose `]` stands under its
// key. YAML 1.2 and the parser forbid that, so such lines are indented before it reads them.
import { type Event, parseEvents, YAMLException } from "js-yaml";
import { type Position, YamlError } from "./document.js";
import { positionsIn } from "./positions.js";

const PADDING = " ".repeat(32);
/** Each line costs one more reading of its document. This many characters may be read again. */
const budgetFor = (text: string) => 20_000_000 + 20 * text.length;

export interface Parsed {
  /** The text that the events point into. */
  text: string;
  events: Event[];
  /** Where an offset of that text stands in the original. */
  positionOf(offset: number): Position;
}

/** @throws {@link YamlError} when the text is not YAML, even with indentation as lax as kubectl's */
export function parseLeniently(source: string, maxDepth: number): Parsed {
  const attempt = (text: string) => {
    try {
      return parseEvents(text, { maxDepth });
    } catch (error) {
      if (error instanceof YAMLException) return error;
      throw error;
    }
  };
  const original = positionsIn(source);
  const first = attempt(source);
  if (Array.isArray(first)) return { text: source, events: first, positionOf: original };
  const failure = new YamlError(first.reason, original(offsetOf(first)));
  if (!isShallow(first)) throw failure;

  const text = indent(source, attempt);
  const padded = positionsIn(text);
  const [before, after] = [source, text].map((each) => each.split(/\r\n?|\n/));
  const paddingOf = (line: number) =>
    (after?.[line - 1]?.length ?? 0) - (before?.[line - 1]?.length ?? 0);
  const positionOf = (offset: number) => {
    const { line, column } = padded(offset);
    return { line, column: Math.max(1, column - paddingOf(line)) };
  };
  const last = attempt(text);
  if (Array.isArray(last)) return { text, events: last, positionOf };

  // A bracket or a quote that is never closed shows best where the indentation first fell back.
  const position = positionOf(offsetOf(last));
  const unclosed = isShallow(last) || /^unexpected end/.test(last.reason);
  throw unclosed || paddingOf(position.line) ? failure : new YamlError(last.reason, position);
}

function indent(source: string, attempt: (text: string) => Event[] | YAMLException): string {
  let budget = budgetFor(source);
  const documents = source.split(/(?<=[\r\n])(?=(?:---|\.\.\.)(?:\s|$))/).map((document) => {
    let text = document;
    for (; budget > 0; budget -= text.length) {
      const error = attempt(text);
      if (Array.isArray(error) || !isShallow(error)) break;
      const offset = offsetOf(error);
      if (offset >= text.length) break;
      const start = offset - (error.mark?.column ?? 0);
      text = text.slice(0, start) + PADDING + text.slice(start);
    }
    return text;
  });
  return documents.join("");
}

const isShallow = ({ reason }: YAMLException) => reason === "deficient indentation";
const offsetOf = ({ mark }: YAMLException) => mark?.position ?? 0;
