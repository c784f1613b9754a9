import { nearest } from "@kindsmith/validate";

/** As in `; did you mean "validate"?`, for a word that is near a choice or starts just one. */
export function didYouMean(word: string, choices: readonly string[]): string {
  const [started, rival] = choices.filter((choice) => word.length > 2 && choice.startsWith(word));
  const meant = (rival ? undefined : started) ?? nearest(word, choices);
  return meant === undefined ? "" : `; did you mean ${JSON.stringify(meant)}?`;
}
