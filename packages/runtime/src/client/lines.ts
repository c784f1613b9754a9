const NEWLINE = 10;

/**
 * The whole lines that each chunk completes. Unless `withLast` is set, what follows the last newline
 * is dropped: it is part of an event whose connection was cut, and `readline` would pass it on.
 */
export async function* linesOf(
  chunks: AsyncIterable<Buffer>,
  { withLast = false } = {},
): AsyncGenerator<string[], void> {
  let unfinished: Buffer[] = [];
  for await (const chunk of chunks) {
    const lines: string[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const line =
        unfinished.length === 0
          ? chunk.toString("utf8", start, end)
          : Buffer.concat([...unfinished, chunk.subarray(start, end)]).toString();
      lines.push(line);
      unfinished = [];
      start = end + 1;
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
    if (lines.length > 0) yield lines;
  }
  if (withLast && unfinished.length > 0) yield [Buffer.concat(unfinished).toString()];
}
