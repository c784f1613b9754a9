import { type ReactNode, useEffect } from "react";
import { anchorOf, decoded } from "../../shared/addresses";
import type { Comparison } from "../../shared/pages";
import { CopyLink, Markup } from "../markup";
import { useLiveLocation } from "../use-location";
import { FilterBar } from "./filter-bar";
import {
  applyFilters,
  fullPath,
  type ShownNote,
  type ShownSection,
  useQuery,
  useWithFilters,
} from "./filters";
import { NoteExample } from "./note-example";

const MARKS = { added: "+", removed: "−", changed: "~" };

/** @param href the comparison's lasting address, if the page's own may leave the versions out */
export function ChangeList({ comparison, href = "" }: { comparison: Comparison; href?: string }) {
  const sections = applyFilters(comparison, useQuery().query);
  const address = useWithFilters()(href);
  const target = decoded(useLiveLocation().hash.slice(1));
  // A comparison is fetched after the browser has looked for the anchor.
  useEffect(() => {
    if (target) document.getElementById(target)?.scrollIntoView();
  }, [target]);

  return (
    <>
      <FilterBar comparison={comparison} shown={sections.flatMap(notesOf).length} />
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
          {subjects.map(({ title, lead, notes }) => (
            <div className="subject" key={notes[0]?.id}>
              <h3>{title}</h3>
              {lead && <Markup as="p" className="lead" html={lead} />}
              <ul>
                {notes.map((note) => (
                  <NoteRow key={note.id} note={note} address={address} target={target}>
                    {note.example && (
                      <NoteExample
                        key={comparison.editions.join()}
                        example={note.example}
                        comparison={comparison}
                      />
                    )}
                  </NoteRow>
                ))}
              </ul>
            </div>
          ))}
        </section>
      ))}
    </>
  );
}

function notesOf({ subjects }: ShownSection): ShownNote[] {
  return subjects.flatMap(({ notes }) => notes);
}

interface NoteRowProps {
  note: ShownNote;
  address: string;
  target: string;
  children: ReactNode;
}

function NoteRow({ note, address, target, children }: NoteRowProps) {
  const { id, effect, text, details, inside, came = [] } = note;
  const holder = inside && note.kinds.find(({ path }) => path);
  const field = inside?.field === undefined ? "" : `.${anchorOf([inside.field])}`;
  const href = holder ? holder.href + field : note.href;
  return (
    <li id={id} className={id === target ? "target" : undefined}>
      <span className={`mark ${effect}`} aria-hidden="true">
        {MARKS[effect]}
      </span>
      <div>
        <p>
          {inside && (
            <>
              <code>{holder ? fullPath(note, holder) : inside.path}</code>
              {text.startsWith("(") ? " " : ": "}
            </>
          )}
          <Markup as="span" html={text} />{" "}
          {came.length > 0 && <span className="badge">in {came.join(", ")}</span>}
        </p>
        {[...new Set(details)].map((detail) => (
          <Markup key={detail} as="p" className="detail" html={detail} />
        ))}
        {children}
      </div>
      {href && <a href={href}>View</a>}
      <CopyLink href={`${address}#${id}`} label="Link to this note" />
    </li>
  );
}
