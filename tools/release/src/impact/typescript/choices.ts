/** How many ways through its conditions and callers one object is followed. */
export const MAX_RUNS = 256;

/**
 * Runs work again and again, until it has taken every branch of every choice at least once. It does
 * not try all combinations.
 *
 * @returns whether that took no more than `MAX_RUNS`
 */
export function forEachBranch(work: (choose: Choose) => void): boolean {
  const seen = new Set<unknown>();
  const runs = [new Map<unknown, number>()];
  for (const picks of runs.values()) {
    if (runs.indexOf(picks) >= MAX_RUNS) return false;
    work((choice, count) => {
      for (let pick = 1; pick < count && !seen.has(choice); pick++)
        runs.push(new Map(picks).set(choice, pick));
      seen.add(choice);
      return Math.min(picks.get(choice) ?? 0, count - 1);
    });
  }
  return true;
}

/** Gives the index of the branch to take. */
export type Choose = (choice: unknown, count: number) => number;
