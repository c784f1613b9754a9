export type {
  ApiDiff,
  Audience,
  Bump,
  Change,
  ChangePlace,
  Explanation,
  KindName,
} from "./change.js";
export { diffApis } from "./diff-apis.js";
export { changeNotes, type Note, type NoteGroup, type NoteSection, type Notes } from "./notes.js";
export { type MarkdownOptions, notesAsMarkdown, notesAsText } from "./render.js";
