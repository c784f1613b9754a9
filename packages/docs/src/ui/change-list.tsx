import { useHistory } from "@docusaurus/router";
import type { ChangeNote, ChangeSection, Comparison } from "../shared/pages";
import { Markup } from "./markup";
import { useLiveLocation } from "./use-location";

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

const SWITCHES = [
  { name: "breaking", value: "only", label: "Breaking only" },
  { name: "alpha", value: "hide", label: "Hide alpha" },
  { name: "descriptions", value: "hide", label: "Hide description changes" },
];

const MARKS = { added: "+", removed: "−", changed: "~" };

export function ChangeList({ comparison }: { comparison: Comparison }) {
  const { query, update } = useQuery();
  const [breakingOnly, hideAlpha, hideDescriptions] = SWITCHES.map(
    ({ name, value }) => query.get(name) === value,
  );
  const group = query.get("group") ?? "";
  const keep = (note: ChangeNote) => !(hideAlpha && note.alpha) && (!group || note.group === group);
  const sections = comparison.sections
    .filter(({ id }) => !breakingOnly || id === "breaking")
    .filter(({ id }) => !hideDescriptions || id !== "documentation")
    .map((section) => ({
      ...section,
      subjects: section.subjects
        .map((subject) => ({ ...subject, notes: subject.notes.filter(keep) }))
        .filter(({ notes }) => notes.length > 0),
    }))
    .filter(({ subjects }) => subjects.length > 0);
  const all = comparison.sections.flatMap(notesOf);
  const groups = new Set([...all.map((note) => note.group), ...(group ? [group] : [])]);

  return (
    <>
      <div className="filters">
        <select
          aria-label="Group"
          value={group}
          onChange={({ target }) => update({ group: target.value || undefined })}
        >
          <option value="">All groups</option>
          {[...groups].sort().map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {SWITCHES.map(({ name, value, label }) => (
          <label key={name}>
            <input
              type="checkbox"
              checked={query.get(name) === value}
              onChange={({ target }) => update({ [name]: target.checked ? value : undefined })}
            />
            {label}
          </label>
        ))}
        <span role="status">
          {sections.flatMap(notesOf).length} of {all.length} changes
        </span>
      </div>
      {comparison.caveats.map((caveat) => (
        <Markup key={caveat} as="p" className="notice" html={caveat} />
      ))}
      <ul className="tallies">
        {sections.map((section) => (
          <li key={section.id} className={section.id}>
            <a href={`#changes:${section.id}`}>
              <strong>{notesOf(section).length}</strong> {section.title}
            </a>
          </li>
        ))}
      </ul>
      {sections.length === 0 && <p className="empty">There are no changes to show.</p>}
      {sections.map(({ id, title, subjects }) => (
        <section key={id} className={`changes ${id}`} id={`changes:${id}`}>
          <h2>{title}</h2>
          {subjects.map((subject) => (
            <Subject key={subject.title + subject.lead} {...subject} />
          ))}
        </section>
      ))}
    </>
  );
}

function notesOf({ subjects }: ChangeSection): ChangeNote[] {
  return subjects.flatMap(({ notes }) => notes);
}

function Subject({ title, lead, notes }: ChangeSection["subjects"][number]) {
  return (
    <div className="subject">
      <h3>{title}</h3>
      {lead && <Markup as="p" className="lead" html={lead} />}
      <ul>
        {notes.map(({ effect, text, details, href }) => (
          <li key={text + details.join()}>
            <span className={`mark ${effect}`} aria-hidden="true">
              {MARKS[effect]}
            </span>
            <div>
              <Markup as="p" html={text} />
              {[...new Set(details)].map((detail) => (
                <Markup key={detail} as="p" className="detail" html={detail} />
              ))}
            </div>
            {href && <a href={href}>View</a>}
          </li>
        ))}
      </ul>
    </div>
  );
}
