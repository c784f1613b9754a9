import { type KeyboardEvent, useEffect, useState } from "react";
import type { Example, ExampleTab, Html } from "../shared/pages";
import { ManifestEditor } from "./manifest-editor";
import { Markup } from "./markup";
import { PackageNotes } from "./package-notes";
import { recall, remember } from "./site";

const NO_PROGRAM =
  '<p class="empty">This needs valid manifests, of kinds that this package has.</p>';

/** What the reader typed for each kind. It follows them to another version, and is stored nowhere. */
const drafts = new Map<string, string>();

interface ExampleProps {
  example: Example;
  kind: string;
  /** The address of its edition. */
  edition: string;
}

/** An example in each of its forms. The reader's choice carries over to other kinds. */
export function ExampleTabs({ example: { yaml, tabs, problems }, kind, edition }: ExampleProps) {
  const [opening, setOpening] = useState(drafts.has(kind) ? "carried" : undefined);
  const [programs, setPrograms] = useState<Record<string, Html>>();
  const codeOf = ({ label, code }: ExampleTab) =>
    programs && drafts.has(kind) ? (programs[label] ?? NO_PROGRAM) : code;
  const [choice, setChoice] = useState<string>();
  useEffect(() => setChoice(recall("example")), []);
  const selected = Math.max(
    0,
    tabs.findIndex(({ label }) => label === choice),
  );
  const select = (index: number) => {
    const label = tabs[index]?.label ?? "";
    setChoice(label);
    remember("example", label);
    document.getElementById(`example:${label}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowRight: 1, ArrowLeft: tabs.length - 1 }[event.key];
    if (step !== undefined) select((selected + step) % tabs.length);
  };
  return (
    <div className="example">
      <div className="example-bar">
        <div role="tablist" aria-label="Example" onKeyDown={onKeyDown}>
          {tabs.map(({ label }, index) => (
            <button
              key={label}
              type="button"
              role="tab"
              id={`example:${label}`}
              aria-selected={index === selected}
              tabIndex={index === selected ? 0 : -1}
              onClick={() => select(index)}
            >
              {label}
            </button>
          ))}
        </div>
        <button
          type="button"
          className={opening ? undefined : "try"}
          onClick={() => {
            drafts.delete(kind);
            setChoice(tabs[0]?.label);
            setOpening(opening ? undefined : "asked");
          }}
        >
          {opening ? "Reset" : "Try it"}
        </button>
      </div>
      {tabs.map((tab, index) => (
        <div
          key={tab.label}
          role="tabpanel"
          aria-labelledby={`example:${tab.label}`}
          hidden={index !== selected}
        >
          {index === 0 && opening ? (
            <ManifestEditor
              text={drafts.get(kind) ?? yaml}
              edition={edition}
              takesFocus={opening === "asked"}
              onChange={(text) => drafts.set(kind, text)}
              onPrograms={setPrograms}
            />
          ) : (
            <Markup html={codeOf(tab)} />
          )}
          {tab.note && <PackageNotes notes={[tab.note]} label={`${tab.label} package`} />}
        </div>
      ))}
      {problems.length > 0 && !opening && (
        <div className="notice">
          This is a starting point. The validator still reports:
          <ul>
            {[...new Set(problems)].map((problem) => (
              <li key={problem}>{problem}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
