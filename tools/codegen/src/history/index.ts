/** One API version under which a built-in kind is, or was, served. */
export interface KindVersion {
  apiVersion: string;
  kind: string;
  /** The first minor that no longer serves it. Absent while the newest embedded minor does. */
  removedIn?: string;
}

/**
 * Every API version of a built-in kind, the given one included, the preferred first. It follows a
 * kind that moved between groups, and is empty for a kind that Kubernetes never had.
 */
export function versionsOfKind(_apiVersion: string, _kind: string): KindVersion[] {
  return []; // Not written yet.
}

/** When a version of a kind went, and what to use in `minor`. Undefined if `minor` is earlier. */
export function removalOf(
  _apiVersion: string,
  _kind: string,
  _minor: string,
): { removedIn: string; replacement?: { apiVersion: string; kind: string } } | undefined {
  return undefined; // Not written yet.
}
