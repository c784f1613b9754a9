import type { PackageNote } from "../shared/pages";

/** Says which packages a page describes, and how to install each. */
export function PackageNotes({
  notes = [],
  label = "Packages",
}: {
  notes?: PackageNote[];
  label?: string;
}) {
  if (notes.length === 0) return null;
  return (
    <ul className="packages" aria-label={label}>
      {notes.map(({ name, version, state, install, href }) => (
        <li key={name}>
          <p>
            <strong>{version ? `${name} ${version}` : name}</strong>
            {", "}
            {href ? <a href={href}>{state}</a> : state}
          </p>
          {install && (
            <div className="install">
              <code>{install}</code>
              <button type="button" className="copy" aria-live="polite">
                Copy
              </button>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
