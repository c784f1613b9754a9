import { apiVersionOf, groupOf } from "@kindsmith/core/model/query";
import { removalOf, versionsOfKind } from "@kindsmith/core/model/server/history/index";
import { compareMinors, compareVersionPriority } from "@kindsmith/core/model/versions";
import { nearest } from "@kindsmith/validate";
import type { Catalog } from "./catalog.js";

/** Why there is no schema for an object. */
export interface Absence {
  /** `unknown-kind` when a cluster may know more; otherwise it is an error in any case. */
  code: "removed-version" | "unserved-version" | "broken-schema" | "unknown-kind";
  field: "apiVersion" | "kind";
  message: string;
  /** Whether it looks like a mistake, rather than a CRD that was not given. */
  suspect: boolean;
}

export function explainAbsence(catalog: Catalog, apiVersion: string, kind: string): Absence {
  const { kubernetes: minor, title, leftOut } = catalog.target;
  const name = `${apiVersion} ${kind}`;
  const absence = (
    code: Absence["code"],
    message: string,
    field: Absence["field"] = "apiVersion",
  ) => ({ code, field, message, suspect: true }) satisfies Absence;

  const broken = leftOut.find((each) => each.kind === kind && apiVersionOf(each) === apiVersion);
  if (broken) {
    const message = `the schema of ${name} cannot be read: ${broken.cause}`;
    return absence("broken-schema", message, "kind");
  }

  const removal = removalOf(apiVersion, kind, minor);
  if (removal) {
    const { removedIn, replacement } = removal;
    const advice = replacement
      ? `use ${replacement.apiVersion} ${replacement.kind}`
      : `no API replaces it${kind === "PodSecurityPolicy" ? "; use Pod Security Admission" : ""}`;
    return absence("removed-version", `${name} was removed in Kubernetes ${removedIn}; ${advice}`);
  }

  const fault = catalog.faultOfCrd(apiVersion, kind);
  if (fault) return absence("unknown-kind", `the CRD of ${kind} cannot be used: ${fault}`, "kind");

  const kinds = catalog.kinds
    .filter((each) => each.resource)
    .sort((a, b) => compareVersionPriority(a.version, b.version));
  const versions = kinds.filter((each) => each.kind === kind).map(apiVersionOf);
  const sibling = versions.find((each) => groupOf(each) === groupOf(apiVersion));
  const instead = sibling ? `; use ${sibling}` : "";
  const since = versionsOfKind(apiVersion, kind).find(
    (each) => each.apiVersion === apiVersion,
  )?.since;
  if (since && compareMinors(since, minor) > 0) {
    const message = `${name} is served from Kubernetes ${since}, not in ${minor}${instead}`;
    return absence("unserved-version", message);
  }
  // A real cluster has most alpha and beta versions switched off.
  if (since) return absence("unserved-version", `${name} is not served by ${title}${instead}`);
  if (catalog.isUnserved(apiVersion, kind)) {
    return absence("unserved-version", `${name} is not served by its CRD${instead}`);
  }

  const neighbours = kinds.filter((each) => apiVersionOf(each) === apiVersion);
  // Many CRDs share a name with a built-in kind, so a group with a domain must be near to count.
  const version =
    sibling ??
    nearest(apiVersion, versions) ??
    (neighbours.length > 0 || !apiVersion.includes(".") ? versions[0] : undefined);
  const unknown = `no schema for ${name}`;
  if (version) return absence("unknown-kind", `${unknown}; did you mean "${version}"?`);
  const near = nearest(
    kind,
    neighbours.map((each) => each.kind),
  );
  if (near) return absence("unknown-kind", `${unknown}; did you mean "${near}"?`, "kind");
  const advice = `${unknown}; give its CRD with --crd, or pass --ignore-unknown-kinds`;
  return { ...absence("unknown-kind", advice, "kind"), suspect: false };
}
