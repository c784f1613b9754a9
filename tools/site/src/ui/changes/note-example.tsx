import { useState } from "react";
import type { ChangeNote, Comparison } from "../../shared/pages";
import { ManifestEditor } from "../manifest-editor";

interface NoteExampleProps {
  example: NonNullable<ChangeNote["example"]>;
  comparison: Comparison;
}

/** Opens the object that shows a change in the editor, with the verdict of either version. */
export function NoteExample({ example: { text, old }, comparison }: NoteExampleProps) {
  const { from, to, editions } = comparison;
  const [edition, setEdition] = useState<string>();
  if (!edition) {
    return (
      <button type="button" className="try" onClick={() => setEdition(editions[1])}>
        Try the example
      </button>
    );
  }
  return (
    <div className="example">
      <div className="example-bar">
        <label>
          {old ? "As an update in" : "In"}{" "}
          <select value={edition} onChange={({ target }) => setEdition(target.value)}>
            <option value={editions[0]}>{from}</option>
            <option value={editions[1]}>{to}</option>
          </select>
        </label>
        <button type="button" onClick={() => setEdition(undefined)}>
          Close
        </button>
      </div>
      {old && (
        <details className="stored">
          <summary>The object before the update</summary>
          <pre>{old}</pre>
        </details>
      )}
      <ManifestEditor text={text} old={old} edition={edition} takesFocus />
    </div>
  );
}
