/** A key, or an index into a list. */
export type PathStep = string | number;

/** Writes keys and indexes as a path, as in `spec.ports[0]` or `metadata.labels["a.io/b"]`. */
export function formatPath(steps: readonly PathStep[]): string {
  return steps.reduce<string>(extendPath, "");
}

/** The path that is one step below another. */
export function extendPath(path: string, step: PathStep): string {
  const isWord = typeof step === "string" && /^[\w$-]+$/.test(step);
  return isWord ? `${path}${path && "."}${step}` : `${path}[${JSON.stringify(step)}]`;
}
