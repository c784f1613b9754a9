/** Gives the name to try next, after `attempt` others (at least one) were in use. */
export type Rename = (wanted: string, attempt: number) => string;

const addUnderscores: Rename = (wanted, attempt) => wanted + "_".repeat(attempt);

/**
 * The names in use in one place, such as a module or a struct. Whoever asks first gets the name
 * that they want, so ask in an order that does not change when the API grows.
 */
export class NameScope {
  private readonly taken: Set<string>;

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
    let name = wanted;
    for (let attempt = 1; this.taken.has(name); attempt++) name = this.rename(wanted, attempt);
    return name;
  }

  /** Takes the wanted name, or else its first variation that is free. */
  claim(wanted: string): string {
    const name = this.peek(wanted);
    this.taken.add(name);
    return name;
  }
}
