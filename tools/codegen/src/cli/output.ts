/** How much text is gathered for one write to a file or a pipe. */
const BATCH = 2 ** 15;

/** Writes to standard error, in place of any step that a terminal shows there. */
export function writeError(text: string): void {
  if (process.stderr.isTTY && process.env.TERM !== "dumb") process.stderr.write("\r\x1b[2K");
  process.stderr.write(text);
}

/** Standard output that waits for its reader, so that a slow one does not make text pile up. */
export class Output {
  private pending = "";

  async write(text: string): Promise<void> {
    this.pending += text;
    if (this.pending.length >= (process.stdout.isTTY ? 1 : BATCH)) await this.flush();
  }

  flush(): Promise<void> {
    const text = this.pending;
    this.pending = "";
    if (process.stdout.isTTY) writeError("");
    // The callback also comes when the reader has gone, which a wait for `drain` would not notice.
    return new Promise((resolve) => process.stdout.write(text, () => resolve()));
  }
}
