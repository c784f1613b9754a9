import type { PathStep } from "../path.js";

/** A place in a text. Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/** Text that is not YAML that kubectl could read. */
export class YamlError extends Error {
  override readonly name = "YamlError";
  readonly line: number;
  readonly column: number;

  /** @param reason the cause, without the place */
  constructor(
    readonly reason: string,
    { line, column }: Position,
  ) {
    super(`line ${line}, column ${column}: ${reason}`);
    this.line = line;
    this.column = column;
  }
}

/** A key that stands twice in one mapping. The last value counts. */
export interface DuplicateKey extends Position {
  path: PathStep[];
}

export interface YamlDocument {
  value: unknown;
  /** Where a value's key or list item starts; for a path that is not there, its nearest parent's. */
  locate(path: readonly PathStep[]): Position;
  duplicates: DuplicateKey[];
  /**
   * Where text starts that kubectl passes over in silence. It reads one value between two `---`
   * lines, so it drops what follows a `...` line, a closing brace or a line that is indented less.
   */
  ignoredFrom?: Position;
}
