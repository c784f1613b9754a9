import { counted } from "@kindsmith/core/counted";
import { markdownText } from "@kindsmith/core/markdown-escapes";
import type { Note, NoteGroup, NoteSection, Notes } from "./notes.js";
import { code, series } from "./wording.js";

/** Notes for a terminal. */
export function notesAsText({ summary, caveats, sections }: Notes): string {
  const blocks = sections.flatMap((section) => [
    section.title.toUpperCase(),
    ...groupsToShow(section).map(({ title, lead, notes }) =>
      [
        title,
        ...(lead ? [`  ${lead}`] : []),
        ...notes.flatMap(({ text, details }) => [
          `  - ${text}`,
          ...details.map((d) => `      ${d}`),
        ]),
      ].join("\n"),
    ),
  ]);
  return `${[...blocks, ...caveats, summary].join("\n\n")}\n`;
}

export interface MarkdownOptions {
  /** The level of the sections' headings: 2 by default. With 0 they are bold text, as suits a changelog entry. */
  headingLevel?: number;
  /** Whether they open with the bump and the counts. They do by default. */
  summary?: boolean;
  /** Changes a note's first line, which is already Markdown, such as to add a link. */
  withLinks?: (line: string, note: Note) => string;
}

/** Notes as CommonMark, in which no text from a spec can be markup. */
export function notesAsMarkdown(notes: Notes, options: MarkdownOptions = {}): string {
  const { headingLevel = 2, summary = true, withLinks = (line) => line } = options;
  const heading = (text: string, depth: number) =>
    headingLevel > 0
      ? `${"#".repeat(headingLevel + depth)} ${markdownText(text)}`
      : `${depth ? "_" : "**"}${markdownText(text)}${depth ? "_" : "**"}`;
  const item = (note: Note) =>
    [
      `- ${withLinks(markdownText(note.text), note)}`,
      ...note.details.map((line) => `  - ${markdownText(line)}`),
    ].join("\n");
  const blocks = notes.sections.flatMap((section) => [
    heading(section.title, 0),
    ...groupsToShow(section).flatMap(({ title, lead, notes }) => [
      heading(title, 1),
      ...(lead ? [markdownText(lead)] : []),
      notes.map(item).join("\n"),
    ]),
  ]);
  const opening = [...(summary ? [notes.summary] : []), ...notes.caveats].map(markdownText);
  return `${[...opening, ...blocks].join("\n\n")}\n`;
}

/** Reworded descriptions are many and say little, so each kind's take one line. */
function groupsToShow({ id, groups }: NoteSection): NoteGroup[] {
  if (id !== "documentation") return groups;
  const line = ({ title, notes }: NoteGroup): Note => {
    const changes = notes.flatMap((note) => note.changes);
    const names = changes.map(({ path, type }) =>
      code(title.includes(type) ? path || type : [type, path].filter(Boolean).join(".")),
    );
    return { text: `${title}: ${series([...new Set(names)], 4)}.`, details: [], changes };
  };
  const count = groups.reduce((sum, { notes }) => sum + notes.length, 0);
  return [{ title: `Reworded in ${counted(count, "place")}`, notes: groups.map(line) }];
}
