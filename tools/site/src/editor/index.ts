import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, linter } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Editor, EditorOptions, Finding } from "../shared/editing";
import { complete } from "./complete";
import { judge } from "./judge";
import { programsOf } from "./programs";
import { Schemas } from "./schemas";

/** How long after the last key the text is judged, in milliseconds. */
const DELAY = 200;

async function read(href: string): Promise<string> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(`${href} could not be loaded`);
  return response.text();
}

/** Puts an editor of manifests on the page. It fetches the site's schemas, and sends nothing. */
export function openEditor(
  parent: HTMLElement,
  { text, old, scope, onVerdict, onChange }: EditorOptions,
): Editor {
  const schemas = new Schemas(scope, read);
  const check = async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    try {
      const { objects, ...verdict } = await judge(doc.toString(), schemas, old);
      // The text may have changed while a schema was on its way.
      if (doc !== view.state.doc) return [];
      onVerdict(verdict, verdict.outcome === "refused" ? {} : programsOf(objects));
      return verdict.findings.map((finding) => diagnosticOf(finding, doc));
    } catch (error) {
      const message = (error as Error).message;
      const findings: Finding[] = [{ severity: "warning", path: "", message, line: 1, column: 1 }];
      onVerdict({ outcome: "unchecked", findings }, {});
      return [];
    }
  };
  const suggest = async ({ state, pos, explicit }: CompletionContext) => {
    const line = state.doc.lineAt(pos);
    if (!explicit && !/(\w|: )$/.test(line.text.slice(0, pos - line.from))) return null;
    return (await complete(state.doc.toString(), pos, schemas).catch(() => undefined)) ?? null;
  };

  const view: EditorView = new EditorView({
    parent,
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      // Without a list of completions, Tab still leads out of the editor.
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
      yaml(),
      syntaxHighlighting(classHighlighter),
      autocompletion({ override: [suggest], icons: false }),
      linter(check, { delay: DELAY }),
      EditorView.contentAttributes.of({ "aria-label": "Manifests", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
  return {
    destroy: () => view.destroy(),
    focus(place) {
      const selection = place && { anchor: offsetOf(place, view.state.doc) };
      view.dispatch({ selection, scrollIntoView: selection !== undefined });
      view.focus();
    },
  };
}

function offsetOf({ line, column }: Pick<Finding, "line" | "column">, doc: Text): number {
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

function diagnosticOf(finding: Finding, doc: Text): Diagnostic {
  const { severity, path, message } = finding;
  const from = offsetOf(finding, doc);
  return {
    from,
    to: doc.lineAt(from).to,
    severity,
    message: path ? `${path}: ${message}` : message,
  };
}
