// Questions about all the texts that RE2 patterns match, answered by running their automata side
// by side over every sort of character that they tell apart.
import { RE2JS } from "re2js";

/** What a text must be like. As in a schema, a pattern may match anywhere in it. */
export interface TextWanted {
  matching: string[];
  failing?: string[];
  minLength?: number;
  maxLength?: number;
}

const MAX_STATES = 30_000;
const MAX_CACHED = 5000;
const answers = new Map<string, string | null | undefined>();

/** The shortest such text, null if there is none, or undefined if that is too hard to tell. */
export function findText(wanted: TextWanted): string | null | undefined {
  const key = JSON.stringify(wanted);
  if (!answers.has(key)) {
    if (answers.size >= MAX_CACHED) answers.clear();
    answers.set(key, search(wanted));
  }
  return answers.get(key);
}

export const quoted = (text: string) => RE2JS.quote(text);

export const isPattern = (pattern: string) => findText({ matching: [pattern] }) !== undefined;

function search({ matching, failing = [], minLength = 0, maxLength = Infinity }: TextWanted) {
  const programs = [...matching, ...failing].map(programOf);
  if (!programs.every((program) => program !== undefined)) return undefined;
  const machines = programs.map((program) => new Machine(program));
  const alphabet = alphabetOf(programs);
  const queue = [{ text: "", length: 0, states: machines.map(({ start }) => start) }];
  const seen = new Set<string>();
  for (const { text, length, states } of queue) {
    if (length > maxLength) break;
    const fits = states.every(({ accepts }, at) => accepts === at < matching.length);
    if (fits && length >= minLength) return text;
    if (seen.size > MAX_STATES) return undefined;
    for (const rune of alphabet) {
      const next = machines.map((machine, at) => machine.step(states[at] as State, rune));
      const key = `${Math.min(length + 1, minLength)} ${next.map(({ id }) => id)}`;
      if (seen.has(key)) continue;
      seen.add(key);
      queue.push({ text: text + String.fromCodePoint(rune), length: length + 1, states: next });
    }
  }
  return null;
}

/** A compiled pattern, as Go's `regexp/syntax` and its port define it. */
interface Program {
  start: number;
  inst: Instruction[];
}

interface Instruction {
  op: number;
  out: number;
  arg: number;
  /** Pairs of first and last, or one character. */
  runes: ArrayLike<number>;
  matchRune(rune: number): boolean;
}

const OP = { alt: 1, altMatch: 2, emptyWidth: 4, fail: 5, match: 6, firstRune: 8, lastRune: 11 };
const AT = { lineStart: 1, lineEnd: 2, start: 4, end: 8, wordEdge: 16, noWordEdge: 32 };
const [NO_RUNE, NEWLINE, FOLDS_CASE] = [-1, 10, 1];

const readsRune = ({ op }: Instruction) => op >= OP.firstRune;

function programOf(pattern: string): Program | undefined {
  try {
    const program: Program = RE2JS.compile(pattern).re2().prog;
    // The alphabet knows the other cases of ASCII letters only.
    const isBeyondUs = (each: Instruction) =>
      each.op > OP.lastRune ||
      (each.runes.length === 1 && each.arg & FOLDS_CASE && Number(each.runes[0]) > 127);
    return program.inst.some(isBeyondUs) ? undefined : program;
  } catch {
    return undefined;
  }
}

/** In the order in which they make the plainest texts. The last two fold to `k` and `s`. */
const PLAIN = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/: \n\u212a\u017f";

/** One character for each set that no pattern tells apart. */
function alphabetOf(programs: Program[]): number[] {
  const readers = programs.flatMap(({ inst }) => inst.filter(readsRune));
  const distinct = [
    ...new Map(readers.map((each) => [`${each.arg} ${each.runes}`, each])).values(),
  ];
  const plain = Array.from(PLAIN, (character) => character.charCodeAt(0));
  const edges = [...distinct.flatMap(({ runes }) => Array.from(runes)), ...plain, 0, 0xe000]
    .flatMap((rune) => [rune, rune + 1])
    .filter((rune) => rune <= 0x10ffff && (rune < 0xd800 || rune > 0xdfff))
    .sort((a, b) => Number(a < 32) - Number(b < 32) || a - b);
  const bySort = new Map<string, number>();
  for (const rune of new Set([...plain, ...edges])) {
    const sort = `${kindOf(rune)} ${distinct.map((each) => +each.matchRune(rune)).join("")}`;
    if (!bySort.has(sort)) bySort.set(sort, rune);
  }
  return [...bySort.values()];
}

type RuneKind = "none" | "newline" | "word" | "other";

function kindOf(rune: number): RuneKind {
  if (rune === NO_RUNE) return "none";
  if (rune === NEWLINE) return "newline";
  return /\w/.test(String.fromCodePoint(rune)) ? "word" : "other";
}

interface State {
  id: number;
  /** The instructions at which the matches in progress stand. */
  threads: number[];
  previous: RuneKind;
  /** Whether the pattern matches if the text ends here. */
  accepts: boolean;
  next: Map<number, State>;
}

/** A pattern's deterministic automaton, built as far as it is asked for. */
class Machine {
  readonly start: State;
  private readonly states = new Map<string, State>();
  private readonly matched: State = {
    id: -1,
    threads: [],
    previous: "none",
    accepts: true,
    next: new Map(),
  };

  constructor(private readonly program: Program) {
    this.start = this.stateOf([], "none");
  }

  step(state: State, rune: number): State {
    if (state === this.matched) return state;
    let next = state.next.get(rune);
    if (!next) {
      const readers = this.advance(state.threads, state.previous, kindOf(rune));
      const threads = readers?.filter((each) => each.matchRune(rune)).map(({ out }) => out);
      next = threads ? this.stateOf([...new Set(threads)].sort(), kindOf(rune)) : this.matched;
      state.next.set(rune, next);
    }
    return next;
  }

  private stateOf(threads: number[], previous: RuneKind): State {
    const key = `${previous} ${threads}`;
    let state = this.states.get(key);
    if (!state) {
      const accepts = !this.advance(threads, previous, "none");
      state = { id: this.states.size, threads, previous, accepts, next: new Map() };
      this.states.set(key, state);
    }
    return state;
  }

  /** The instructions that would read the next character, or undefined if a match ends first. */
  private advance(threads: number[], previous: RuneKind, coming: RuneKind) {
    const context =
      (previous === "none" ? AT.start | AT.lineStart : previous === "newline" ? AT.lineStart : 0) |
      (coming === "none" ? AT.end | AT.lineEnd : coming === "newline" ? AT.lineEnd : 0) |
      ((previous === "word") === (coming === "word") ? AT.noWordEdge : AT.wordEdge);
    const readers: Instruction[] = [];
    const reached = new Set([...threads, this.program.start]);
    for (const at of reached) {
      const instruction = this.program.inst[at] as Instruction;
      const { op, out, arg } = instruction;
      if (op === OP.match) return undefined;
      if (readsRune(instruction)) readers.push(instruction);
      else if (op === OP.alt || op === OP.altMatch) reached.add(out).add(arg);
      else if (op === OP.emptyWidth ? !(arg & ~context) : op !== OP.fail) reached.add(out);
    }
    return readers;
  }
}
