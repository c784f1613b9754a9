/** The YAML at the top of a Markdown file. */
export const FRONT_MATTER = /^---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)/s;
