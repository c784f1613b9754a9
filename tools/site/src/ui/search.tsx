import { useHistory } from "@docusaurus/router";
import { counted } from "@kindsmith/core/counted";
import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from "react";
import { Icon, withBreaks } from "./markup";
import type { Chosen } from "./site";
import { useSearch } from "./use-search";

/** The search button and its dialog, which `/` and Ctrl+K also open. */
export function Search({ chosen }: { chosen: Chosen }) {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: globalThis.KeyboardEvent) => {
      const typing = (event.target as Element).matches?.(
        "input[type=search], [role=combobox], [role=textbox]",
      );
      const held = event.ctrlKey || event.metaKey;
      if (held ? event.key !== "k" : event.key !== "/" || typing) return;
      event.preventDefault();
      setOpen(true);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <button
        type="button"
        className="search-button"
        aria-label="Search"
        aria-keyshortcuts="/ Control+K"
        onClick={() => setOpen(true)}
      >
        <Icon name="search" />
        <span>Search</span>
        <kbd>/</kbd>
      </button>
      {open && <SearchDialog chosen={chosen} onClose={() => setOpen(false)} />}
    </>
  );
}

const BRIEF_SEARCH =
  " An API of this size is searched by names only. On a kind's page, the filter finds every field.";

function SearchDialog({ chosen, onClose }: { chosen: Chosen; onClose: () => void }) {
  const history = useHistory();
  const dialog = useRef<HTMLDialogElement>(null);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const [entered, setEntered] = useState(false);
  const { search, isBrief, failed } = useSearch(chosen);
  const results = useMemo(() => search?.(query) ?? [], [search, query]);
  const scope = `${chosen.api.title} ${chosen.edition.version}`;

  useEffect(() => {
    dialog.current?.showModal();
  }, []);
  useEffect(() => {
    document.getElementById(`search:${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);
  // A quick typist presses Enter before the index has arrived.
  const destination = entered ? results[active]?.href : undefined;
  useEffect(() => {
    if (!destination) return;
    dialog.current?.close();
    history.push(destination);
  }, [destination, history]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: results.length - 1 }[event.key];
    if (event.key === "Enter") setEntered(true);
    else if (step !== undefined && results.length > 0) setActive((active + step) % results.length);
    else return;
    event.preventDefault();
  };

  let status = `${results.length} results`;
  if (failed) status = "The search index could not be loaded. Close this and try again.";
  else if (!query.trim()) status = "Type a name, a path such as spec.replicas, or a few words.";
  else if (!search) status = "Loading…";
  else if (results.length === 0)
    status = `Nothing in ${scope} matches.${isBrief ? BRIEF_SEARCH : ""}`;

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a modal dialog closes on Escape by itself
    <dialog
      ref={dialog}
      className="search"
      aria-label="Search"
      onClose={onClose}
      onClick={({ target }) => {
        if (target === dialog.current || (target as Element).closest("a")) dialog.current?.close();
      }}
    >
      <div className="search-field">
        <Icon name="search" />
        <input
          role="combobox"
          aria-label={`Search ${scope}`}
          aria-expanded={results.length > 0}
          aria-controls="search:results"
          aria-activedescendant={results.length > 0 ? `search:${active}` : undefined}
          placeholder={`Search ${scope}`}
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          value={query}
          onKeyDown={onKeyDown}
          onChange={({ target }) => {
            setQuery(target.value);
            setActive(0);
            setEntered(false);
          }}
        />
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      <div id="search:results" role="listbox" aria-label="Results" hidden={results.length === 0}>
        {results.map(({ sort, label, context, href, summary, otherKinds, elsewhere }, index) => (
          <a
            key={href}
            id={`search:${index}`}
            href={href}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onPointerMove={() => setActive(index)}
          >
            <span className="badge sort">{sort}</span>
            <span className="result">{withBreaks(label)}</span>
            {elsewhere && <span className="badge changed">not here; in {elsewhere}</span>}
            <small>
              {context}
              {otherKinds > 0 && ` and ${counted(otherKinds, "other kind")}`}
            </small>
            {summary && <span className="summary">{summary}</span>}
          </a>
        ))}
      </div>
      <p role="status" className={results.length > 0 ? "visually-hidden" : "search-status"}>
        {status}
      </p>
    </dialog>
  );
}
