/** The first sentence, as plain text. */
export function firstSentence(text = ""): string {
  const paragraph = (text.split(/\n\s*\n/)[0] ?? "").replace(/\s+/g, " ").trim();
  return /^.*?(?<!\be\.g|\bi\.e)\.(?= |$)/.exec(paragraph)?.[0] ?? paragraph;
}
