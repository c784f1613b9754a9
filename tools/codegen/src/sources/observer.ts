/** Hears what long work is doing. */
export interface Observer {
  /** Called before each step, with a short line such as `Reading crds/a.yaml`. */
  onProgress?(step: string): void;
  /** Called for input that was left out, or could not be read in full. */
  onWarning?(message: string): void;
}
