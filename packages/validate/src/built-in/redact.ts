import { formatPath, type Problem } from "../problem.js";

/** In `{token:abc}` or `token=abc:` a Secret's value has become part of its key. Cuts it off. */
export function redact(problem: Problem): Problem {
  const steps = problem.steps.map((step) =>
    typeof step === "string" ? step.replace(/([:=\s]).+/s, "$1…") : step,
  );
  return { ...problem, path: formatPath(steps), steps };
}
