import type { Branch, Json, TypeId } from "@kindsmith/core/model/api";

export type Bump = "none" | "patch" | "minor" | "major";

/** Those who send objects to the server, and those who get them from it. */
export type Audience = "writers" | "readers";

/** What happened. docs/diff.md has the rule for each. */
export type ChangeName =
  | "group-version-added"
  | "group-version-removed"
  | "kind-added"
  | "kind-removed"
  | "kind-promoted"
  | "version-served"
  | "version-unserved"
  | "unserved-version-added"
  | "unserved-version-removed"
  | "storage-version-changed"
  | "scope-changed"
  | "plural-changed"
  | "capability-added"
  | "capability-removed"
  | "scale-changed"
  | "conversion-changed"
  | "columns-changed"
  | "type-added"
  | "type-removed"
  | "type-renamed"
  | "field-added"
  | "field-removed"
  | "field-renamed"
  | "field-required"
  | "field-optional"
  | "type-changed"
  | "nullable-added"
  | "nullable-removed"
  | "enum-added"
  | "enum-removed"
  | "enum-value-added"
  | "enum-value-removed"
  | "default-added"
  | "default-changed"
  | "default-removed"
  | "bound-tightened"
  | "bound-loosened"
  | "pattern-added"
  | "pattern-changed"
  | "pattern-removed"
  | "format-changed"
  | "list-semantics-changed"
  | "map-semantics-changed"
  | "unknown-fields-kept"
  | "unknown-fields-pruned"
  | "rule-added"
  | "rule-changed"
  | "rule-removed"
  | "rule-message-changed"
  | "condition-tightened"
  | "condition-loosened"
  | "deprecated"
  | "deprecation-lifted"
  | "description-changed"
  | "unclassified";

export interface KindName {
  apiVersion: string;
  kind: string;
}

/** Where a change is. */
export interface ChangePlace {
  /** A kind or a named type. A CRD's nested objects count as parts of their kind. Empty for a whole group version. */
  type: string;
  /** From `type` to the value, such as `spec.ports[].name`, with `.*` for a map's values. Empty for the type itself. */
  path: string;
  /** The model's type that holds `field`, or that changed as a whole: in the new API, unless it is gone. */
  typeId?: TypeId;
  field?: string;
}

/**
 * What a change is and does. Texts are one line each, and plain but for code between backticks.
 * Backticks occur in no other way, so splitting on them is enough to render one.
 */
export interface Explanation {
  /** Empty for a compatible change. */
  breaks: Audience[];
  /** What happened. */
  message: string;
  /** Why it breaks them, or why it breaks no one. */
  reason: string;
  /** What to use instead: a field's path, a type, or an `apiVersion`. */
  replacement?: string;
  /** What differs in the replacement in a way that matters to those who move to it. */
  details?: string[];
  /** The exact values, where `message` may have shortened them. */
  before?: Json;
  after?: Json;
}

/** A change without its place. */
export interface Finding extends Explanation {
  change: ChangeName;
  /** What the new API asks of the value and the old one did not, for a proof or an example. */
  demand?: Branch;
}

export interface Change extends Explanation, ChangePlace {
  /** Such as `field-removed`. The manual lists them, and a later release may add more. */
  change: string;
  breaking: boolean;
  bump: Exclude<Bump, "none">;
  apiVersion: string;
  /** Empty for the core group. */
  group: string;
  version: string;
  /** The kinds that hold the changed value, lists aside. */
  kinds: KindName[];
  /** The other places in this group version where a CRD repeats the same schema and change. */
  alsoAt: ChangePlace[];
  /** The reason that the config's `accept` gives for taking a breaking change as a minor one. */
  accepted?: string;
  /** For a change that breaks writers, a whole object that the old API accepts and the new one refuses or prunes. */
  example?: Json;
  /** If only an update shows the change, the object that `example` replaces. */
  exampleOld?: Json;
  /** The lines of the example that matter, as a text like `message`. */
  exampleExcerpt?: string;
}

export interface ApiDiff {
  bump: Bump;
  /** Breaking changes first, then in order of place. */
  changes: Change[];
  /** What could not be compared. */
  caveats: string[];
}

export const NO_ONE: Audience[] = [];
export const WRITERS: Audience[] = ["writers"];
export const READERS: Audience[] = ["readers"];
export const EVERYONE: Audience[] = ["writers", "readers"];

const BUMPS: Bump[] = ["none", "patch", "minor", "major"];

const WORDING_ONLY = new Set<ChangeName>([
  "description-changed",
  "rule-message-changed",
  "deprecation-lifted",
  "unserved-version-added",
  "unserved-version-removed",
]);

export function bumpOf({ breaks, change }: Finding): Change["bump"] {
  if (breaks.length > 0) return "major";
  return WORDING_ONLY.has(change) ? "patch" : "minor";
}

/** Negative when `a` is the smaller step. */
export function compareBumps(a: Bump, b: Bump): number {
  return BUMPS.indexOf(a) - BUMPS.indexOf(b);
}

export function highestBump(bumps: Iterable<Bump>): Bump {
  let highest: Bump = "none";
  for (const bump of bumps) if (compareBumps(bump, highest) > 0) highest = bump;
  return highest;
}
