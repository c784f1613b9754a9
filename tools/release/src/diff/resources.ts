import type { Kind, Resource, TypeDef } from "@kindsmith/core/model/api";
import { without } from "./canonical.js";
import { EVERYONE, type Finding, NO_ONE } from "./change.js";
import { compareDefinitions } from "./definitions.js";
import { unclassified } from "./unclassified.js";
import { code, series } from "./wording.js";

const KIND_KEYS = ["group", "version", "kind", "type", "list", "listOf", "deprecated", "storage"];

/** Compares how the server exposes one kind, whose type in the old API is `oldType`. */
export function compareResources(old: Kind, next: Kind, oldType: TypeDef): Finding[] {
  const findings = unclassified(old, next, [...KIND_KEYS, "resource"]);
  const [before, after] = [old.resource, next.resource];
  if (before && after) {
    const covered = ["plural", "scope", "verbs", "subresources", "replicasPath", "definition"];
    findings.push(...unclassified(before, after, covered), ...compareDefinitions(before, after));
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

  const knowsBoth = !!before?.definition && !!after?.definition;
  const [had, has] = [capabilities(before, knowsBoth), capabilities(after, knowsBoth)];
  const [removed, added] = [without(had, has), without(has, had)];
  if (removed.length > 0) {
    const message = `No longer supports ${series(removed)}.`;
    const reason = "Requests that rely on it fail, or miss this kind.";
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

function capabilities(resource: Resource | undefined, withDefinition: boolean): string[] {
  if (!resource) return [];
  const { verbs, subresources, definition } = resource;
  const own = [...verbs.map((verb) => code(verb)), ...subresources.map(subresource)];
  if (!withDefinition || !definition) return own;
  const { singular, shortNames = [], categories = [], selectableFields = [] } = definition;
  return [
    ...own,
    ...[singular, ...shortNames].map((name) => `the name ${code(name)}`),
    ...categories.map((name) => `the category ${code(name)}`),
    ...selectableFields.map((path) => `the selectable field ${code(path.replace(/^\./, ""))}`),
  ];
}

function subresource(name: string): string {
  return `the ${code(name)} subresource`;
}
