import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { stemmer } from "stemmer";
import { firstSentence } from "../shared/first-sentence";
import type { Subject } from "./entries";

/** Words that people put in a question, and that would only exclude answers. */
const FILLERS = new Set("a an do for how i in is of on the to what with".split(" "));

/** A description says in its first few words what its subject is. */
const OPENING_WORDS = 6;

/** Splits at punctuation and inside names: `readOnly` and `read-only` both give two words. */
function wordsOf(text: string): string[] {
  return text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
}

/** Returns a function that finds subjects by the words of their names and descriptions. */
export function wordSearch(subjects: Subject[]): (query: string) => Subject[] {
  const stems = new Map<string, string>();
  const stemOf = (word: string) => {
    if (!stems.has(word)) stems.set(word, FILLERS.has(word.toLowerCase()) ? "" : stemmer(word));
    return stems.get(word);
  };
  const library = new MiniSearch({
    fields: ["name", "holder", "opening", "summary", "text"],
    tokenize: wordsOf,
    processTerm: stemOf,
  });
  for (const [id, { sort, name, text, places }] of subjects.entries()) {
    // A class has the words of its kind or field, which say more.
    if (sort === "symbol" || sort === "module") continue;
    const { kind = "", label = "" } = places[0] ?? {};
    const holder = `${kind} ${label.split(".").slice(-3, -1).join(" ")}`;
    const opening = text.split(" ", OPENING_WORDS).join(" ");
    library.add({ id, name, holder, opening, summary: firstSentence(text), text });
  }
  const demandFor = (id: number) => {
    const { sort, places, elsewhere } = subjects[id] as Subject;
    const wanted = sort === "field" ? (130 / (places[0]?.cost ?? 130)) ** 3 : 1;
    // The manual's sections are long, and have many words by chance.
    if (sort === "manual") return 0.15;
    return elsewhere ? wanted / 4 : wanted;
  };
  return (query) =>
    library
      .search(query, {
        combineWith: "AND",
        prefix: (_term, index, terms) => index === terms.length - 1,
        boost: { name: 3, opening: 1.5 },
        boostDocument: demandFor,
      })
      .map(({ id }) => subjects[id] as Subject);
}

/** Returns a function that mends a word which begins no name and no word of a description. */
export function spellingMender(subjects: Subject[]): (word: string) => string {
  // How often each is used decides between words that are equally near.
  const counts = new Map<string, number>();
  const add = (word: string, weight: number) => counts.set(word, (counts.get(word) ?? 0) + weight);
  for (const { sort, name, aliases = [], text } of subjects) {
    for (const each of [name, ...aliases]) add(each.toLowerCase(), sort === "kind" ? 1000 : 10);
    for (const word of text.toLowerCase().match(/\p{L}{3,}/gu) ?? []) add(word, 1);
  }
  const known = SearchableMap.from(counts);
  return (word) => {
    if (word.length < 4 || !known.atPrefix(word).keys().next().done) return word;
    const near = [...known.fuzzyGet(word, word.length < 6 ? 1 : 2)];
    near.sort(([, a], [, b]) => a[1] - b[1] || b[0] - a[0]);
    return near[0]?.[0] ?? word;
  };
}
