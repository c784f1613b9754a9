import { withoutIndexes } from "../shared/addresses";
import { firstSentence } from "../shared/first-sentence";
import type { SearchIndex } from "../shared/pages";
import { type OtherKinds, type Place, type Subject, subjectsOf } from "./entries";
import { spellingMender, wordSearch } from "./words";

export interface SearchEntry extends Pick<Place, "label" | "context" | "href"> {
  sort: Subject["sort"];
  summary: string;
  /** How many other kinds have the same field. */
  otherKinds: number;
  /** The version that has it, if the reader's does not. */
  elsewhere?: string;
}

export type Search = (query: string, limit?: number) => SearchEntry[];

/** How well a name or a path matches, the best first. */
const TIER = { exact: 0, named: 1, starts: 2, contains: 3, partly: 4 };
const COST = { tier: 1000, elsewhere: 500, otherCase: 50 };

interface Match {
  subject: Subject;
  place: Place;
}

/** Prepares an edition's index, and returns the function that answers a query, the best first. */
export function createSearch(index: SearchIndex, others?: OtherKinds): Search {
  const subjects = subjectsOf(index, others);
  const byWords = wordSearch(subjects);
  let mend: ((word: string) => string) | undefined;

  const kindNamed = (word = "") =>
    index.kinds.find(({ kind, aliases }) => kind.toLowerCase() === word || aliases.includes(word));

  const byPath = (words: string[], query: string) => {
    // `sts.spec.replicas` is also read as `statefulset.spec.replicas`.
    const kind = words.length > 1 && kindNamed(words[0])?.kind.toLowerCase();
    const readings = kind && kind !== words[0] ? [words, [kind, ...words.slice(1)]] : [words];
    return subjects
      .flatMap((subject) => readings.flatMap((each) => rate(subject, each, query) ?? []))
      .sort((a, b) => a.cost - b.cost);
  };

  /** `limits.memory` is the map `limits`, whose keys no schema lists. */
  const byKey = (words: string[], query: string) => {
    for (let length = words.length - 1; length > 0; length--) {
      const exact = byPath(words.slice(0, length), query).filter(({ tier }) => tier === TIER.exact);
      if (exact.length > 0) return exact.filter(({ subject }) => subject.isMap);
    }
    return [];
  };

  /** In `deployment memory limit`, one word says in which kind to look for the others. */
  const inNamedKind = (query: string): Match[] => {
    const [first, ...rest] = query.split(/\s+/);
    const named = rest.length > 0 && kindNamed(first?.toLowerCase());
    return (named ? byWords(rest.join(" ")) : []).flatMap((subject) => {
      const place = named && subject.places.find(({ kind }) => kind === named.kind);
      return place ? [{ subject, place }] : [];
    });
  };

  const find = (query: string): Match[] => {
    const words = wordsIn(query);
    const byName = byPath(words, query);
    const isPath = /^\S*\.\S*$/.test(query);
    if (isPath && byName[0]?.tier !== TIER.exact) {
      byName.unshift(...byKey(words, query));
    }
    const anywhere = (subject: Subject) => ({ subject, place: subject.places[0] as Place });
    const described = isPath ? [] : [...inNamedKind(query), ...byWords(query).map(anywhere)];
    // Words with spaces between them are more likely a phrase than loose parts of a path.
    const sure = /\s/.test(query) ? TIER.named : TIER.contains;
    const isSure = ({ tier }: { tier: number }) => tier <= sure;
    return [...byName.filter(isSure), ...described, ...byName];
  };

  return (typed, limit = 40) => {
    const query = withoutIndexes(typed).trim();
    if (wordsIn(query).length === 0) return [];
    let matches = find(query);
    if (matches.length === 0) {
      mend ??= spellingMender(subjects);
      matches = find(query.toLowerCase().replace(/[\p{L}\p{N}]+/gu, mend));
    }
    const best = new Map<Subject, Match>();
    for (const match of matches) if (!best.has(match.subject)) best.set(match.subject, match);
    return [...best.values()].slice(0, limit).map(entryOf);
  };
}

function wordsIn(query: string): string[] {
  return query
    .toLowerCase()
    .split(/[\s.]+/)
    .filter(Boolean);
}

/** The place at which a subject's name or path matches best, if any does. */
function rate(subject: Subject, words: string[], query: string) {
  const name = subject.name.toLowerCase();
  const isAlias = subject.aliases?.includes(words.join(".")) ?? false;
  // The fields below a match are no matches themselves.
  if (!isAlias && !words.some((word) => name.includes(word.replace(/.*\//, "")))) {
    if (!subject.places[0]?.path.endsWith(`.${words.join(".")}`)) return undefined;
  }
  let best: (Match & { tier: number; cost: number }) | undefined;
  for (const place of subject.places) {
    const tier = isAlias ? TIER.exact : tierOf(name, place.path, words);
    if (tier === undefined) continue;
    const cost =
      tier * COST.tier +
      place.cost +
      (subject.elsewhere ? COST.elsewhere : 0) +
      (place.label === query ? 0 : COST.otherCase);
    if (!best || cost < best.cost) best = { subject, place, tier, cost };
  }
  return best;
}

function tierOf(name: string, path: string, words: string[]): number | undefined {
  const last = words.at(-1) as string;
  if (path.endsWith(`.${words.join(".")}`)) return TIER.exact;
  if (!words.every((word) => path.includes(word))) return undefined;
  if (name === last || name === words.join("")) return TIER.named;
  if (name.startsWith(last)) return TIER.starts;
  return name.includes(last) ? TIER.contains : TIER.partly;
}

function entryOf({ subject, place: { label, context, href } }: Match): SearchEntry {
  const { sort, text, elsewhere, places } = subject;
  const otherKinds = new Set(places.map(({ kind }) => kind)).size - 1;
  return { sort, label, context, href, summary: firstSentence(text), otherKinds, elsewhere };
}
