import type { ModelClass } from "@kindsmith/runtime";
import type { Problem } from "./problem.js";

export type { Problem } from "./problem.js";

export function createValidator(_engines: { cel?: object; re2?: object }) {
  return (_model: ModelClass, _value: unknown): Problem[] => {
    throw new Error("the validator is not written yet");
  };
}

export const validate = createValidator({});
