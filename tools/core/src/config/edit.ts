import { existsSync } from "node:fs";
import { relative } from "node:path";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import type { Transaction } from "../output/transaction.js";
import { readBytes } from "../sources/io/files.js";
import { decodeText } from "../sources/io/text.js";

const EMPTY_CONFIG = '{\n  "version": 1\n}\n';

/** A config file's text, for changes that leave the rest of it as its author laid it out. */
export class ConfigText {
  private readonly before: Uint8Array | undefined;
  private text: string;
  private changed = false;

  constructor(private readonly file: string) {
    this.before = existsSync(file) ? readBytes(file) : undefined;
    this.text = this.before ? decodeText(this.before, file) : EMPTY_CONFIG;
  }

  /** The settings as they are written, with no path resolved. */
  get value(): { sources?: unknown[]; packages?: { sources: unknown[] }[] } {
    return JSON.parse(this.text);
  }

  /** Replaces a value that is there. */
  replace(path: JSONPath, value: string): void {
    this.apply(modify(this.text, path, value, {}));
  }

  /** Adds an item at the end of a list, which need not be there yet. */
  append(path: string[], item: unknown): void {
    const valueAt = (keys: string[]) =>
      keys.reduce((value, key) => value?.[key], JSON.parse(this.text));
    if (valueAt(path)) this.add([...path, -1], item);
    else if (valueAt(path.slice(0, -1))) this.add(path, [item]);
    else this.add(path.slice(0, -1), { [path.at(-1) as string]: [item] });
  }

  add(path: JSONPath, value: unknown): void {
    const indent = /^[ \t]+/m.exec(this.text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
    this.apply(modify(this.text, path, value, { formattingOptions }));
  }

  save(transaction: Transaction): void {
    if (this.changed) transaction.edit(relative(".", this.file), this.before, this.text);
  }

  private apply(edits: Parameters<typeof applyEdits>[1]): void {
    this.text = applyEdits(this.text, edits);
    this.changed = true;
  }
}
