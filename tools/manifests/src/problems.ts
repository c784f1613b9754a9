import { formatPath, type Problem, type Step } from "@kindsmith/validate";

const problem =
  (severity: Problem["severity"]) =>
  (steps: Step[], code: string, message: string): Problem => ({
    path: formatPath(steps),
    steps,
    severity,
    code,
    message,
  });

export const error = problem("error");
export const warning = problem("warning");
