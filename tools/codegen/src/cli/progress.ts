import type { Observer } from "../sources/observer.js";

const CLEAR_LINE = "\r\x1b[2K";

/** Text from the input, made safe to print: it must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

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
