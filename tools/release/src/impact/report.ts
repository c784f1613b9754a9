import { series } from "../diff/wording.js";
import type { Edit } from "./edits.js";
import type { Cause } from "./upgrade.js";

export type Verdict = "breaks" | "may-break";

export interface Place {
  file: string;
  line: number;
  column: number;
}

/** What an upgrade does to something that the user wrote. */
export interface Effect {
  verdict: Verdict;
  /** A change's name, as `diff` gives it, or else the code of the validator's problem. */
  change: string;
  path: string;
  message: string;
  /** The changes that it accounts for. */
  causes: Cause[];
}

export type ImpactFinding = Place & Omit<Effect, "causes">;

/** Gathers what is found in all sorts of input. */
export class Report {
  /** What was not looked at, in a line each. `leftOut` adds to it. */
  readonly notChecked: string[] = [];
  readonly affected = new Set<Cause>();
  /** What `--fix` would do. */
  readonly edits: Edit[] = [];
  /** The certain edits that are held back, and why, in a line each. */
  readonly notFixed: string[] = [];
  /** What the compiler says of the programs once they are edited. */
  readonly afterEdits: ImpactFinding[] = [];
  /** How many files and stored objects were looked at. */
  readonly checked = { files: 0, storedObjects: 0 };
  hasUnreadable = false;
  private readonly skipped = new Map<string, Set<string>>();
  private readonly byPlace = new Map<string, ImpactFinding>();

  add({ file, line, column }: Place, { causes, verdict, change, path, message }: Effect): void {
    for (const cause of causes) this.affected.add(cause);
    // A constant may go into many objects, and a line may name a kind twice.
    const where = path === "" || path === "apiVersion" ? "" : [column, message];
    const key = JSON.stringify([file, line, change, where]);
    if (this.byPlace.get(key)?.verdict === "breaks") return;
    this.byPlace.set(key, { file, line, column, verdict, change, path, message });
  }

  /** @param what names all that is left out for one reason */
  leaveOut({ file, line }: Place, what: string): void {
    this.skipped.set(what, (this.skipped.get(what) ?? new Set<string>()).add(`${file}:${line}`));
  }

  /** All that was not looked at, in a line for each reason. */
  get leftOut(): string[] {
    const placed = [...this.skipped].map(([what, places]) => `${what}, at ${series([...places])}`);
    return [...this.notChecked, ...placed];
  }

  addUnreadable(text: string): void {
    this.notChecked.push(text);
    this.hasUnreadable = true;
  }

  get findings(): ImpactFinding[] {
    return [...this.byPlace.values()].sort((a, b) =>
      a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1,
    );
  }
}
