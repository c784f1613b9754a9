import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Runs work that must not be cut short. A signal that would have ended the process does so when
 * the work is over. The work may ask whether one has come, to give up at a safe point.
 */
export async function withSignalsHeld(
  work: (interrupted: () => Promise<boolean>) => void | Promise<void>,
): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals) => {
    received = signal;
  };
  const interrupted = async () => {
    // Only a whole turn of the event loop is sure to deliver a signal.
    await setImmediate();
    await setImmediate();
    return received !== undefined;
  };
  const unhandled = SIGNALS.filter((signal) => process.listenerCount(signal) === 0);
  for (const signal of unhandled) process.on(signal, hold);
  try {
    await work(interrupted);
  } finally {
    await interrupted();
    for (const signal of unhandled) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
