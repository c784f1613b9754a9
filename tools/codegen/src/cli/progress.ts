import { printable } from "@kindsmith/core/printable";
import type { Observer } from "@kindsmith/core/sources/observer";

const CLEAR_LINE = "\r\x1b[2K";

export { printable };

/** Runs work whose warnings go to standard error, as does its current step on a terminal. */
export async function withProgress<T>(work: (observer: Observer) => Promise<T>): Promise<T> {
  const { stderr } = process;
  const live = stderr.isTTY && process.env.TERM !== "dumb";
  const clear = live ? CLEAR_LINE : "";
  try {
    return await work({
      onProgress(step) {
        if (live) stderr.write(clear + printable(step).slice(0, (stderr.columns || 80) - 1));
      },
      onWarning(message) {
        stderr.write(`${clear}kindsmith: warning: ${printable(message)}\n`);
      },
    });
  } finally {
    if (live) stderr.write(clear);
  }
}
