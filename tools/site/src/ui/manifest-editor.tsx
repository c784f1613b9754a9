import { counted } from "@kindsmith/core/counted";
import { useEffect, useMemo, useRef, useState } from "react";
import { editorHref } from "../shared/addresses";
import type { Editor, EditorOptions, Scope, Verdict } from "../shared/editing";
import type { Html } from "../shared/pages";
import { usePreviewRevision } from "./preview";
import { editionTitle, useSite } from "./site";

/** The build of the pages fills this in. */
declare const EDITOR_FILE: string;

interface ManifestEditorProps extends Pick<EditorOptions, "text" | "old"> {
  /** The address of the edition whose verdict it gives. */
  edition: string;
  takesFocus: boolean;
  onChange?(text: string): void;
  onPrograms?(programs: Record<string, Html>): void;
}

/** An editor with the server's verdict below it. Its code is fetched only now. */
export function ManifestEditor(props: ManifestEditorProps) {
  const scope = useScope(props.edition);
  const revision = usePreviewRevision();
  const [verdict, setVerdict] = useState<Verdict | "failed">();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(undefined);
  const text = useRef(props.text);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    let isWanted = true;
    const open = ({ openEditor }: typeof import("../editor/index")) => {
      if (!isWanted || !parent.current) return;
      editor.current = openEditor(parent.current, {
        text: text.current,
        old: latest.current.old,
        scope,
        onVerdict(now, programs) {
          setVerdict(now);
          latest.current.onPrograms?.(programs);
        },
        onChange(now) {
          text.current = now;
          latest.current.onChange?.(now);
        },
      });
      if (latest.current.takesFocus) editor.current.focus();
    };
    const address = editorHref(scope.base) + EDITOR_FILE;
    import(/* webpackIgnore: true */ address).then(open, () => setVerdict("failed"));
    return () => {
      isWanted = false;
      editor.current?.destroy();
    };
  }, [scope, revision]);

  const findings = typeof verdict === "object" ? verdict.findings : [];
  return (
    <div className="editor">
      <div ref={parent} />
      <p
        role="status"
        className={`verdict ${typeof verdict === "object" ? TONES[verdict.outcome] : ""}`}
      >
        {statusOf(verdict, scope)}
      </p>
      {findings.length > 0 && (
        <ul className="findings" aria-label="Findings">
          {findings.slice(0, MAX_LISTED).map(({ severity, path, message, line, column, href }) => (
            <li key={`${line} ${path} ${message}`}>
              <button
                type="button"
                className={`badge ${severity === "error" ? "removed" : "changed"}`}
                onClick={() => editor.current?.focus({ line, column })}
              >
                {severity}, line {line}
              </button>{" "}
              {path && (href ? <a href={href}>{path}</a> : <code>{path}</code>)} {message}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

const MAX_LISTED = 100;
const TONES = { accepted: "added", refused: "removed", unchecked: "changed" };

function statusOf(verdict: Verdict | "failed" | undefined, { title }: Scope): string {
  if (!verdict) return "Loading…";
  if (verdict === "failed") return "The editor could not be loaded. Reload the page.";
  const { outcome, findings } = verdict;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if (outcome === "refused") return `Not valid in ${title}: ${counted(errors, "error")}.`;
  if (outcome === "accepted") return `Valid in ${title}.`;
  return findings.length > 0 ? "Not all of this could be checked." : "Type or paste a manifest.";
}

function useScope(edition: string): Scope {
  const site = useSite();
  return useMemo(() => {
    const others = site.apis
      .filter(({ editions }) => editions.every(({ href }) => href !== edition))
      .flatMap(({ editions }) => editions.slice(-1).map(({ href }) => href));
    return { base: site.base, title: editionTitle(site, edition), editions: [edition, ...others] };
  }, [site, edition]);
}
