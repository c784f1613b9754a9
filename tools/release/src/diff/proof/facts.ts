import { findText } from "./patterns.js";

/** Thrown when the facts contradict each other, so that no object is in this case. */
export const IMPOSSIBLE = Symbol("impossible");
/** Thrown when the proof cannot go on. */
export const UNDECIDED = Symbol("undecided");

const MAX_FORKS = 500;

/** A number that is known by its name only. */
export interface Amount {
  key: string;
  whole?: boolean;
}

/** One question that had several answers, and the one that is being followed. */
export interface Fork {
  taken: number;
  count: number;
}

/** 1 stands for a number, and -1 for its negation, so that a lower limit is an upper one too. */
export type Sign = 1 | -1;

/**
 * What is known of an object in one case of a proof. An open question forks the case, and a
 * question that earlier answers settle does not.
 */
export class Facts {
  private asked = 0;
  private readonly answers = new Map<string, unknown>();
  private readonly limits = new Map<string, { value: number; open: boolean }>();
  private readonly texts = new Map<string, { matching: string[]; failing: string[] }>();

  /** @param forks the answers to give first. Further forks take their first answer, and are added. */
  constructor(private readonly forks: Fork[]) {}

  pick<T>(options: readonly T[]): T {
    if (options.length === 0) throw IMPOSSIBLE;
    if (options.length === 1) return options[0] as T;
    if (this.asked >= MAX_FORKS) throw UNDECIDED;
    this.forks[this.asked] ??= { taken: 0, count: options.length };
    return options[(this.forks[this.asked++] as Fork).taken] as T;
  }

  /** Gives the same answer whenever the question comes again. */
  answer<T>(question: string, options: readonly T[]): T {
    if (!this.answers.has(question)) this.answers.set(question, this.pick(options));
    return this.answers.get(question) as T;
  }

  holds(question: string): boolean {
    return this.answer(question, [false, true]);
  }

  /** The most that `sign × amount` can be. */
  most({ key }: Amount, sign: Sign): number {
    return this.limits.get(sign + key)?.value ?? Infinity;
  }

  /** Records that `sign × amount` is at most a value, or less than it if the limit is `open`. */
  limit(amount: Amount, sign: Sign, value: number, open = false): void {
    const limit = amount.whole
      ? { value: open ? Math.ceil(value) - 1 : Math.floor(value), open: false }
      : { value, open };
    const most = this.most(amount, sign);
    if (limit.value < most || (limit.value === most && limit.open)) {
      this.limits.set(sign + amount.key, limit);
    }
  }

  /** Whether `sign × amount` is more than a value. */
  exceeds(amount: Amount, sign: Sign, value: number): boolean {
    const opposite = -sign as Sign;
    const least = -this.most(amount, opposite);
    const mayBeLeast = !this.limits.get(opposite + amount.key)?.open;
    const exceeds = this.pick([
      ...(least < value || (least === value && mayBeLeast) ? [false] : []),
      ...(this.most(amount, sign) > value ? [true] : []),
    ]);
    if (exceeds) this.limit(amount, opposite, -value, true);
    else this.limit(amount, sign, value);
    return exceeds;
  }

  /** Of a text, a list, a map or an object. */
  sizeOf(key: string): Amount {
    const size = { key: `size(${key})`, whole: true };
    this.limit(size, -1, 0);
    return size;
  }

  /** @param given that it does is known, and no question */
  matches(key: string, pattern: string, given = false): boolean {
    const known = this.texts.get(key) ?? { matching: [], failing: [] };
    this.texts.set(key, known);
    if (known.matching.includes(pattern)) return true;
    if (known.failing.includes(pattern)) return false;
    const matches = given || this.pick([false, true]);
    (matches ? known.matching : known.failing).push(pattern);
    if (!given) this.checkText(key);
    return matches;
  }

  /** A text's length may have been settled after its patterns were. */
  checkTexts(): void {
    for (const key of this.texts.keys()) this.checkText(key);
  }

  private checkText(key: string): void {
    const size = this.sizeOf(key);
    const lengths = { minLength: -this.most(size, -1), maxLength: this.most(size, 1) };
    if (findText({ matching: [], ...this.texts.get(key), ...lengths }) === null) throw IMPOSSIBLE;
  }
}
