import { useHistory } from "@docusaurus/router";
import { withoutIndexes } from "../../shared/addresses";
import type { ChangeNote, ChangeSection, Comparison, ReachedKind } from "../../shared/pages";
import { useLiveLocation } from "../use-location";

const FILTERS = ["group", "kind", "text", "breaking", "alpha", "stable", "descriptions"];

/** The address's query, which holds a comparison's settings so that it can be shared. */
export function useQuery() {
  const history = useHistory();
  const query = new URLSearchParams(useLiveLocation().search);
  const update = (changes: Record<string, string | undefined>) => {
    const next = new URLSearchParams(history.location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined) next.delete(name);
      else next.set(name, value);
    }
    history.replace({ search: `?${next}` });
  };
  return { query, update };
}

/** Returns a function that adds the reader's filters to the address of another list of changes. */
export function useWithFilters(): (href: string) => string {
  const query = [...new URLSearchParams(useLiveLocation().search)];
  const filters = String(new URLSearchParams(query.filter(([name]) => FILTERS.includes(name))));
  return (href) => (filters ? `${href}${href.includes("?") ? "&" : "?"}${filters}` : href);
}

/** A note that passed the filters, with the kinds through which it did. */
export interface ShownNote extends ChangeNote {
  kinds: ReachedKind[];
}

export interface ShownSection extends Omit<ChangeSection, "subjects"> {
  subjects: (Omit<ChangeSection["subjects"][number], "notes"> & { notes: ShownNote[] })[];
}

/** The chosen group, unless the chosen kind is only in others. Then the kind decides. */
export function groupIn({ reaches }: Comparison, query: URLSearchParams): string | null {
  const group = query.get("group");
  const places = reaches.flat().filter(({ kind }) => kind === query.get("kind"));
  return places.length > 0 && places.every((each) => each.group !== group) ? null : group;
}

/** A group's or a kind's changes are those that reach it, wherever the changed type is defined. */
export function applyFilters(comparison: Comparison, query: URLSearchParams) {
  const { sections, reaches } = comparison;
  const [group, kind] = [groupIn(comparison, query), query.get("kind")];
  const words = withoutIndexes(query.get("text") ?? "")
    .toLowerCase()
    .split(/\s+/);
  const show = (note: ChangeNote, title: string): ShownNote[] => {
    const kinds = (reaches[note.reach] ?? []).filter(
      (each) => (!group || each.group === group) && (!kind || each.kind === kind),
    );
    const reached = kinds.length > 0 || (!kind && (!group || note.group === group));
    if (!reached || (note.alpha && query.get("alpha") === "hide")) return [];
    if (!note.stable && query.get("stable") === "only") return [];
    const text = [title, ...kinds.map((each) => fullPath(note, each)), note.text, ...note.details]
      .join(" ")
      .replace(/<[^>]*>|\[\]/g, "")
      .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
      .toLowerCase();
    return words.every((word) => text.includes(word)) ? [{ ...note, kinds }] : [];
  };
  return sections
    .filter(({ id }) => query.get("breaking") !== "only" || id === "breaking")
    .filter(({ id }) => query.get("descriptions") !== "hide" || id !== "documentation")
    .map(
      (section): ShownSection => ({
        ...section,
        subjects: section.subjects
          .map((subject) => ({
            ...subject,
            notes: subject.notes.flatMap((note) => show(note, subject.title)),
          }))
          .filter(({ notes }) => notes.length > 0),
      }),
    )
    .filter(({ subjects }) => subjects.length > 0);
}

/** Such as `Job.spec.template.spec.resourceClaims[].source`. */
export function fullPath({ inside }: ChangeNote, { kind, path }: ReachedKind): string {
  return [kind, path, path && inside?.path].filter(Boolean).join(".");
}
