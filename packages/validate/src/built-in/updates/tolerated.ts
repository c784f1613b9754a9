import { type Schema, stringifyJson } from "@kindsmith/runtime/v1";
import { Field } from "../../field.js";
import { textAt } from "../../members.js";
import type { Problem } from "../../problem.js";
import { Report } from "../../report.js";
import { readBuiltIn } from "../read.js";
import { placeOf } from "./compare.js";

/** The places of such rules: a kind, and then a path without its indexes. */
const LATER_RULES = [
  /\.matchExpressions\.values$/,
  /\.hugepages-/,
  /^StatefulSet\.spec\.(serviceName|template\.spec|volumeClaimTemplates)/,
  /\.volumeDevices$/,
  /^ControllerRevision\.data/,
  /^EndpointSlice\.endpoints\.addresses/,
  /^CronJob\.spec\.timeZone/,
  /^HorizontalPodAutoscaler\..*\.apiVersion$/,
  /^Ingress\.spec\.tls\.secretName/,
  /^PersistentVolumeClaim\.spec\.dataSource(Ref)?\.apiGroup/,
  /WebhookConfiguration\.webhooks\.(name|sideEffects|admissionReviewVersions)/,
];

/** A problem and the value that has it, wherever in its list that value now stands. */
function identityOf(problem: Problem, root: Field): string {
  const value = problem.steps.reduce(
    (owner, step) => (owner as Record<string, unknown> | undefined)?.[step],
    root.value,
  );
  return stringifyJson([placeOf(problem), problem.message, value]);
}

/**
 * Turns into warnings the errors that `old` has too, where the server tolerates them. In an object
 * that a server has stored that is everywhere; a manifest may never have been accepted.
 */
export function tolerateUnchanged(
  root: Field,
  old: Field,
  schema: Schema,
  kind: string,
  dumped: boolean,
): void {
  const candidates = root.report.problems.filter(
    (problem) =>
      problem.severity === "error" &&
      /^(invalid|required)$/.test(problem.code) &&
      (dumped ||
        LATER_RULES.some((place) => place.test(`${kind}.${placeOf(problem)}`)) ||
        (placeOf(problem) === "spec.schedule" && textAt(root, "spec", "schedule").includes("TZ="))),
  );
  if (candidates.length === 0) return;
  const again = new Field(old.value, new Report(root.report.minor));
  readBuiltIn(again, schema, false, true);
  const earlier = new Set(again.report.problems.map((problem) => identityOf(problem, old)));
  for (const problem of candidates) {
    if (!earlier.has(identityOf(problem, root))) continue;
    problem.severity = "warning";
    problem.message += " (the server lets it stay while it is unchanged)";
  }
}
