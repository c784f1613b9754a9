/** The ways in which a description says that its own subject is deprecated. */
const ANNOUNCEMENTS = [
  /(?<=^|\n|[.!")] +)(?:Deprecated|DEPRECATED)(?:[:.,]| -| in | since |\s*$)/,
  /(?<=\s)(?:Deprecated|DEPRECATED):/,
  /\bThis (?:API|field|type|kind|resource) (?:is|has been) (?:now )?deprecated/i,
  /\bThe field is [^.]*\bis deprecated/,
  /^\w+ is (?:an?|the) deprecated (?:alias|field)/i,
];

/** A list item, such as an enum value's note, speaks of that item alone. */
const LIST_ITEM = /^\s*[-*] .*$/gm;

/**
 * Reads deprecation from prose, the only place where a spec has it.
 *
 * @returns the announcement, to the end of its paragraph
 */
export function deprecationIn(description: string | undefined): string | undefined {
  if (!description || !/deprecated/i.test(description)) return undefined;
  const [own = ""] = description.split(/\n\s*Possible enum values:|\n\nThere are \w+ possible /);
  const prose = own.replace(LIST_ITEM, "");
  for (const pattern of ANNOUNCEMENTS) {
    const start = prose.search(pattern);
    if (start < 0) continue;
    const [paragraph = ""] = prose.slice(start).split(/\n\s*\n/);
    const reason = paragraph.replace(/^deprecated\s*[:.,-]\s*/i, "").replace(/\s+/g, " ");
    return reason.trim() || "Deprecated.";
  }
  return undefined;
}
