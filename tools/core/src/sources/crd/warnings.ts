import { formatPlace } from "../../input-error.js";
import type { Api } from "../../model/api.js";
import type { Node } from "../io/node.js";
import type { Observer } from "../observer.js";

const MAX_WARNINGS = 10;

/** Warns of what a server would refuse in CRDs that we can read, or their author hardly meant. */
export async function warnAboutCrds(
  given: Node[],
  api: Api,
  { onWarning }: Observer,
): Promise<void> {
  const groups = new Set<unknown>(api.kinds.map(({ group }) => group));
  // A CRD with a uid comes from a server, which took it.
  const crds = given.filter(
    (crd) =>
      groups.has(crd.get("spec").get("group").value) && !crd.get("metadata").get("uid").present,
  );
  if (!onWarning || crds.length === 0) return;
  const { crd: engine } = await import("@kindsmith/validate/crd");
  for (const crd of crds) {
    const { file, locate } = crd.origin;
    const problems = engine.check("CustomResourceDefinition", crd.value);
    for (const { steps, severity, message } of problems.slice(0, MAX_WARNINGS)) {
      const place = formatPlace({ file, ...locate?.([...crd.path, ...steps]) });
      const verdict = severity === "error" ? "a server would refuse this CRD: " : "";
      onWarning(`${place}: ${verdict}${subjectOf(steps)} ${message}`);
    }
    const more = problems.length - MAX_WARNINGS;
    if (more > 0)
      onWarning(`${formatPlace(crd.place)}: and ${more} more; kindsmith validate lists them`);
  }
}

/** The last key of a path, with its index if it has one. The line and column say the rest. */
function subjectOf(steps: (string | number)[]): string {
  const [holder, last] = steps.slice(-2);
  return typeof last === "number" ? `${holder}[${last}]` : String(last ?? holder);
}
