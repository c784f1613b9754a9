import { defaultMaxListeners, getMaxListeners, setMaxListeners } from "node:events";

/** Calls `react` when the signal is aborted, or at once if it is. Gives the way to stop listening. */
export function onAbort(signal: AbortSignal | undefined, react: (reason: unknown) => void) {
  if (!signal) return () => {};
  const listener = () => react(signal.reason);
  // One signal often serves many parallel calls, which is no leak to warn of.
  if (getMaxListeners(signal) === defaultMaxListeners) setMaxListeners(Infinity, signal);
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

/**
 * A signal that is aborted with any of these, or at the end of a time limit. `AbortSignal.any` has
 * no `release`, and so leaks on Node 20 for as long as one of its sources lives.
 */
export function joinSignals(
  signals: (AbortSignal | undefined)[],
  limit?: { milliseconds: number; error: () => Error },
): { signal: AbortSignal; abort: (reason?: unknown) => void; release: () => void } {
  const controller = new AbortController();
  const abort = (reason?: unknown) => controller.abort(reason);
  const removers = signals.map((signal) => onAbort(signal, abort));
  const timer = limit && startTimer(() => abort(limit.error()), limit.milliseconds);
  const release = () => {
    clearTimeout(timer);
    for (const remove of removers) remove();
  };
  return { signal: controller.signal, abort, release };
}

/** Node would fire at once for a longer time, such as Infinity. */
export const startTimer = (fire: () => void, milliseconds: number) =>
  setTimeout(fire, Math.min(milliseconds, 2 ** 31 - 1));

/** The result of work that cannot be stopped, unless the signal comes first. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(onAbort(signal, reject));
  });
}
