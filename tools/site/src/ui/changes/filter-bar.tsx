import { useEffect, useRef, useState } from "react";
import type { Comparison } from "../../shared/pages";
import { FilterBox } from "../filter-box";
import { groupIn, useQuery } from "./filters";

const SWITCHES = [
  { name: "breaking", value: "only", label: "Breaking only" },
  { name: "alpha", value: "hide", label: "Hide alpha" },
  { name: "stable", value: "only", label: "Stable only" },
  { name: "descriptions", value: "hide", label: "Hide description changes" },
];

export function FilterBar({ comparison, shown }: { comparison: Comparison; shown: number }) {
  const { query, update } = useQuery();
  const notes = comparison.sections.flatMap(({ subjects }) => subjects.flatMap((s) => s.notes));
  const reached = comparison.reaches.flat();
  const group = groupIn(comparison, query);
  const groups = [...notes, ...reached].map((each) => each.group);
  const kinds = reached.filter((each) => !group || each.group === group).map(({ kind }) => kind);

  // The router hands the new address back a moment later, which would drop a quick typist's keys.
  const inAddress = query.get("text") ?? "";
  const [text, setText] = useState(inAddress);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (document.activeElement !== box.current) setText(inAddress);
  }, [inAddress]);

  const choice = (name: string, label: string, options: string[]) => {
    const chosen = (name === "group" ? group : query.get(name)) ?? "";
    return (
      <select
        aria-label={label}
        value={chosen}
        // Another group does not have the chosen kind.
        onChange={({ target }) => update({ kind: undefined, [name]: target.value || undefined })}
      >
        <option value="">All {name}s</option>
        {[...new Set(chosen ? [...options, chosen] : options)].sort().map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    );
  };
  return (
    <div className="filters">
      <div>
        <FilterBox
          ref={box}
          label="Filter changes"
          value={text}
          onChange={(value) => {
            setText(value);
            update({ text: value || undefined });
          }}
        />
        {choice("group", "Group", groups)}
        {choice("kind", "Kind", kinds)}
      </div>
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
        {shown} of {notes.length} changes
      </span>
    </div>
  );
}
