/** Gives the name to try next, after `attempt` others (at least one) were in use. */
export type Rename = (wanted: string, attempt: number) => string;

const addUnderscores: Rename = (wanted, attempt) => wanted + "_".repeat(attempt);

/**
 * The names in use in one place, such as a module or a struct. Whoever asks first gets the name
 * that they want, so ask in an order that does not change when the API grows.
 */
export class NameScope {
  private readonly taken: Set<string>;
  /** By wanted name, the attempt to go on from, since thousands may want one name. */
  private readonly attempts = new Map<string, number>();

  /**
   * @param reserved names that are never given out, such as keywords
   * @param rename how to vary a name that is in use; by default it gains underscores
   */
  constructor(
    reserved: Iterable<string> = [],
    private readonly rename: Rename = addUnderscores,
  ) {
    this.taken = new Set(reserved);
  }

  has(name: string): boolean {
    return this.taken.has(name);
  }

  /** The name that `claim` would give, which stays free. */
  peek(wanted: string): string {
    if (!this.taken.has(wanted)) return wanted;
    let attempt = this.attempts.get(wanted) ?? 1;
    while (this.taken.has(this.rename(wanted, attempt))) attempt++;
    this.attempts.set(wanted, attempt);
    return this.rename(wanted, attempt);
  }

  /** Takes the wanted name, or else its first variation that is free. */
  claim(wanted: string): string {
    const name = this.peek(wanted);
    this.taken.add(name);
    return name;
  }
}
