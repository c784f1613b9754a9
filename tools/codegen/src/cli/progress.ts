import { printable } from "@kindsmith/core/printable";
import type { Observer } from "@kindsmith/core/sources/observer";

const CLEAR_LINE = "\r\x1b[2K";

export { printable };

/** A log gets a line after this much work, or after this long a wait. Short runs print none. */
const LOG_AFTER = { cpuSeconds: 3, seconds: 30 };

/**
 * Runs work whose warnings and progress go to standard error. A terminal shows each step in place of
 * the one before, and a log gets the current step now and then.
 */
export async function withProgress<T>(work: (observer: Observer) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const live = stderr.isTTY && process.env.TERM !== "dumb";
  const clear = live ? CLEAR_LINE : "";
  let logged = clocks();
  const isLineDue = () => {
    const now = clocks();
    const isDue =
      now.cpuSeconds - logged.cpuSeconds >= LOG_AFTER.cpuSeconds ||
      now.seconds - logged.seconds >= LOG_AFTER.seconds;
    if (isDue) logged = now;
    return isDue;
  };
  try {
    return await work({
      onProgress(step) {
        if (live) stderr.write(clear + printable(step).slice(0, (stderr.columns || 80) - 1));
        else if (isLineDue()) stderr.write(`kindsmith: ${printable(step)}\n`);
      },
      onWarning(message) {
        stderr.write(`${clear}kindsmith: warning: ${printable(message)}\n`);
      },
    });
  } finally {
    if (live) stderr.write(clear);
  }
}

function clocks() {
  return { cpuSeconds: process.cpuUsage().user / 1e6, seconds: process.uptime() };
}
