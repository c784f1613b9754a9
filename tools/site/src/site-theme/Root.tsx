import type { ReactNode } from "react";
import { usePreviewNotice } from "../ui/preview";

/** Docusaurus puts this around every page, the manual's too. */
export default function Root({ children }: { children: ReactNode }) {
  const notice = usePreviewNotice();
  return (
    <>
      {children}
      {notice && (
        <aside className="kindsmith" aria-label="Preview">
          <p className="notice behind" role="status">
            {notice}
          </p>
        </aside>
      )}
    </>
  );
}
