import { type ReactNode, useState } from "react";
import { Icon } from "./markup";

/** A message that the reader can close. Give it a new `key` to show it again. */
export function Notice({ children }: { children: ReactNode }) {
  const [closed, setClosed] = useState(false);
  if (closed) return null;
  return (
    <div className="notice closable">
      <p role="status">{children}</p>
      <button type="button" aria-label="Close this notice" onClick={() => setClosed(true)}>
        <Icon name="close" />
      </button>
    </div>
  );
}
