import type { Kind, Resource, TypeDef } from "@kindsmith/core/model/api";
import { without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE } from "./change.js";
import { unclassified } from "./unclassified.js";
import { code, series } from "./wording.js";

const KIND_KEYS = ["group", "version", "kind", "type", "list", "listOf", "deprecated", "storage"];

/** Compares how the server exposes one kind, whose type in the old API is `oldType`. */
export function compareResources(old: Kind, next: Kind, oldType: TypeDef): Finding[] {
  const findings = unclassified(old, next, [...KIND_KEYS, "resource"]);
  const [before, after] = [old.resource, next.resource];
  if (before && after) {
    const covered = ["plural", "scope", "verbs", "subresources"];
    // A path that comes or goes does so with its subresource.
    if (!before.replicasPath || !after.replicasPath) covered.push("replicasPath");
    findings.push(...unclassified(before, after, covered));
    if (before.scope !== after.scope) {
      findings.push({
        change: "scope-changed",
        breaks: EVERYONE,
        message: `Scope changed from ${before.scope} to ${after.scope}.`,
        reason: "Its objects have other URLs, and an installed CRD cannot change scope.",
        before: before.scope,
        after: after.scope,
      });
    }
    if (before.plural !== after.plural) {
      findings.push({
        change: "plural-changed",
        breaks: EVERYONE,
        message: `Plural changed from ${code(before.plural)} to ${code(after.plural)}.`,
        reason: "Its objects have other URLs, and RBAC rules no longer match.",
        replacement: after.plural,
      });
    }
  }

  const removed = without(capabilities(before), capabilities(after));
  const added = without(capabilities(after), capabilities(before));
  if (removed.length > 0) {
    const message = `No longer supports ${series(removed)}.`;
    const reason = "Such requests fail.";
    findings.push({ change: "capability-removed", breaks: EVERYONE, message, reason });
  }
  if (added.length > 0) {
    const hadStatus = oldType.open || oldType.fields.some(({ name }) => name === "status");
    const splitsStatus = before && hadStatus && added.includes(subresource("status"));
    findings.push({
      change: "capability-added",
      breaks: splitsStatus ? ["writers"] : NO_ONE,
      message: `Now supports ${series(added)}.`,
      reason: splitsStatus
        ? "A write to the object itself no longer changes its `status`."
        : "Existing requests work as before.",
    });
  }
  return findings;
}

function capabilities(resource: Resource | undefined): string[] {
  if (!resource) return [];
  return [...resource.verbs.map((verb) => code(verb)), ...resource.subresources.map(subresource)];
}

function subresource(name: string): string {
  return `the ${code(name)} subresource`;
}
