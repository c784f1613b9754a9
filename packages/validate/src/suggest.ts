/** The candidate that `word` is most likely a misspelling of, if any is near enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const lower = word.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(3, Math.max(1, Math.floor(word.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= limit) continue;
    const edits = distance(lower, candidate.toLowerCase(), limit);
    if (edits < limit) [best, limit] = [candidate, edits];
  }
  return best;
}

/** The end of a message that suggests the nearest candidate, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const near = nearest(word, candidates);
  return near === undefined ? "" : `; did you mean ${JSON.stringify(near)}?`;
}

/** Edit distance, in which swapping two neighbours is one edit. It counts no further than a limit. */
function distance(a: string, b: string, limit: number): number {
  const cell = (row: number[], index: number) => row[index] as number;
  let before: number[] = [];
  let previous = [0];
  for (let j = 1; j <= b.length; j++) previous.push(j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        cell(previous, j) + 1,
        cell(row, j - 1) + 1,
        cell(previous, j - 1) + Number(a[i - 1] !== b[j - 1]),
        swapped ? cell(before, j - 2) + 1 : limit,
      );
    }
    if (row.every((edits) => edits >= limit)) return limit;
    [before, previous] = [previous, row];
  }
  return cell(previous, b.length);
}
