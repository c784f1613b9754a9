/** A kind of an OpenAPI document whose schema cannot be read. */
export interface LeftOutKind {
  group: string;
  version: string;
  kind: string;
  /** The place of the fault, and what it is. */
  cause: string;
}

/** Hears what long work is doing. */
export interface Observer {
  /** Called before each step, with a short line such as `Reading crds/a.yaml`. */
  onProgress?(step: string): void;
  /** Called for input that was left out, or could not be read in full. */
  onWarning?(message: string): void;
  /** Called for each kind that is left out, before the warning. It may throw to end the work. */
  onKindLeftOut?(kind: LeftOutKind): void;
  /** Called with the version of the server that a snapshot is of, such as `v1.34.3`. */
  onServerVersion?(version: string): void;
}
