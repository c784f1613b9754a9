import { formatPlace } from "../../input-error.js";
import type { Api } from "../../model/api.js";
import type { Node } from "../io/node.js";

const MAX_WARNINGS = 10;

/** Gives what finds the faults of CRDs that we can read, but that a server would refuse. */
export async function loadCrdCheck(): Promise<(given: Node[], api: Api) => string[]> {
  const { crd: engine } = await import("@kindsmith/validate/crd");
  const warningsOf = (crd: Node) => {
    const { file, locate } = crd.origin;
    const problems = engine.check("CustomResourceDefinition", crd.value);
    const warnings = problems.slice(0, MAX_WARNINGS).map(({ steps, severity, message }) => {
      const place = formatPlace({ file, ...locate?.([...crd.path, ...steps]) });
      const verdict = severity === "error" ? "a server would refuse this CRD: " : "";
      return `${place}: ${verdict}${subjectOf(steps)} ${message}`;
    });
    const more = problems.length - MAX_WARNINGS;
    if (more <= 0) return warnings;
    return [
      ...warnings,
      `${formatPlace(crd.place)}: and ${more} more; kindsmith validate lists them`,
    ];
  };
  return (given, api) => {
    const groups = new Set<unknown>(api.kinds.map(({ group }) => group));
    const isUsed = (crd: Node) => groups.has(crd.get("spec").get("group").value);
    // A CRD with a uid comes from a server, which took it.
    const isFromServer = (crd: Node) => crd.get("metadata").get("uid").present;
    return given.filter((crd) => isUsed(crd) && !isFromServer(crd)).flatMap(warningsOf);
  };
}

/** The last key of a path, with its index if it has one. The line and column say the rest. */
function subjectOf(steps: (string | number)[]): string {
  const [holder, last] = steps.slice(-2);
  return typeof last === "number" ? `${holder}[${last}]` : String(last ?? holder);
}
