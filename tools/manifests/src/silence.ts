import { append } from "@kindsmith/core/model/collections";

const COMMENT = /(?:^|\s)#\s*kindsmith-ignore(-object)?:\s*([\w-]+(?:\s*,\s*[\w-]+)*)/;
const NO_CONTENT = /^\s*(#|$)/;

/** The `# kindsmith-ignore:` and `# kindsmith-ignore-object:` comments of one file. */
export class Silences {
  private readonly lines: string[];
  private readonly byLine = new Map<number, string[]>();
  private readonly forObjects = new Map<number, string[]>();
  private readonly byObject = new Map<number, Set<string>>();

  constructor(text: string) {
    this.lines = text.includes("kindsmith-ignore") ? text.split(/\r{0,2}\n|\r/) : [];
    let waiting: string[] = [];
    for (const [index, line] of this.lines.entries()) {
      const [, isForObject, list] = COMMENT.exec(line) ?? [];
      const codes = list?.split(/\s*,\s*/) ?? [];
      if (isForObject) this.forObjects.set(index, codes);
      else waiting.push(...codes);
      // A comment on a line of its own is about the next line that holds something.
      if (NO_CONTENT.test(line)) continue;
      for (const code of waiting) append(this.byLine, index + 1, code);
      waiting = [];
    }
  }

  onLine(line: number, code: string): boolean {
    return this.byLine.get(line)?.includes(code) ?? false;
  }

  /** @param start the line on which the object starts */
  onObject(start: number, code: string): boolean {
    if (this.forObjects.size === 0) return false;
    const codes = this.byObject.get(start) ?? new Set(this.codesOfObject(start - 1));
    this.byObject.set(start, codes);
    return codes.has(code);
  }

  /** An object is a whole document, or an item of a list with the comments above it. */
  private *codesOfObject(start: number): Iterable<string> {
    const { lines } = this;
    const dash = /^\s*(?=- )/.exec(lines[start] ?? "")?.[0].length;
    const isInDocument = (index: number) => lines[index]?.startsWith("---") === false;
    const isBlank = (index: number) => NO_CONTENT.test(lines[index] ?? "");
    const isInItem = (index: number) => (lines[index]?.search(/\S/) ?? 0) > (dash ?? -1);
    let [first, last] = [start, start];
    while (isInDocument(first - 1) && (dash === undefined || isBlank(first - 1))) first--;
    for (let next = start + 1; isInDocument(next) && (isBlank(next) || isInItem(next)); next++) {
      if (isInItem(next)) last = next;
    }
    for (let index = first; index <= last; index++) yield* this.forObjects.get(index) ?? [];
  }
}
