const FIRST_DELAY = 100;
const LONGEST_DELAY = 30_000;
/** For attempts that a caller is waiting for. */
export const LONGEST_RETRY_DELAY = 2_000;

/**
 * The milliseconds to wait after some failures in a row. It doubles each time, and is partly
 * random so that clients which failed together do not return together.
 */
export function backoff(failures: number, longest = LONGEST_DELAY): number {
  return Math.min(FIRST_DELAY * 2 ** failures, longest) * (0.5 + Math.random() / 2);
}

/** Waits, or rejects with the signal's reason. */
export async function pause(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  try {
    const timers = process.getBuiltinModule("node:timers/promises");
    await timers.setTimeout(milliseconds, undefined, { signal });
  } finally {
    signal?.throwIfAborted();
  }
}
