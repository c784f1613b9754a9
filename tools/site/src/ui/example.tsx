import { type KeyboardEvent, useEffect, useState } from "react";
import type { Example } from "../shared/pages";
import { Markup } from "./markup";
import { PackageNotes } from "./package-notes";
import { recall, remember } from "./site";

/** An example in each of its forms. The reader's choice carries over to other kinds. */
export function ExampleTabs({ example: { tabs, problems } }: { example: Example }) {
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
      {tabs.map(({ label, code, note }, index) => (
        <div
          key={label}
          role="tabpanel"
          aria-labelledby={`example:${label}`}
          hidden={index !== selected}
        >
          <Markup html={code} />
          {note && <PackageNotes notes={[note]} label={`${label} package`} />}
        </div>
      ))}
      {problems.length > 0 && (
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
