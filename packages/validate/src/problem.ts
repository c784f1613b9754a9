/** Something that the API server would refuse, or that could not be checked. */
export interface Problem {
  /** The field, as in `spec.containers[0].image`. Empty for the object as a whole. */
  path: string;
  /** The same path as keys and indexes. */
  steps: (string | number)[];
  /** The server refuses an object with an `error`. A `warning` alone does not make it invalid. */
  severity: "error" | "warning";
  message: string;
}
