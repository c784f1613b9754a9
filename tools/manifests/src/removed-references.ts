// The server accepts a rule or a reference that names an API which is gone, and it then does nothing.

import { groupBy } from "@kindsmith/core/model/collections";
import { groupOf } from "@kindsmith/core/model/query";
import { removalOf } from "@kindsmith/core/model/server/history/index";
import { compareMinors } from "@kindsmith/core/model/versions";
import { isObject } from "@kindsmith/runtime/internal";
import type { Problem, Step } from "@kindsmith/validate";
import { LIFECYCLES as lifecycles } from "@kindsmith/validate/internal";
import { warning } from "./problems.js";

interface Place {
  steps: Step[];
  value: unknown;
}

/** Where kinds keep rules with `apiGroups` and `resources`. A `*` is each item of a list. */
const RULES = new Map(
  Object.entries({
    Role: "rules.*",
    ClusterRole: "rules.*",
    MutatingWebhookConfiguration: "webhooks.*.rules.*",
    ValidatingWebhookConfiguration: "webhooks.*.rules.*",
    MutatingAdmissionPolicy: "spec.matchConstraints.resourceRules.*",
    ValidatingAdmissionPolicy: "spec.matchConstraints.resourceRules.*",
    MutatingAdmissionPolicyBinding: "spec.matchResources.resourceRules.*",
    ValidatingAdmissionPolicyBinding: "spec.matchResources.resourceRules.*",
    FlowSchema: "spec.rules.*.resourceRules.*",
  }).map(([kind, path]) => [kind, path.split(".")]),
);

/** Where any kind, built in or custom, may have an `apiVersion` and a `kind`. */
const REFERENCES = [
  "metadata.ownerReferences.*",
  "spec.scaleTargetRef",
  "spec.targetRef",
  "spec.paramKind",
  "spec.metrics.*.object.describedObject",
].map((path) => path.split("."));

/** The values at a path below a place. */
function placesAt({ steps, value }: Place, path: string[]): Place[] {
  let found = value;
  for (const key of path) {
    if (key === "*") break;
    found = isObject(found) ? found[key] : undefined;
    if (found === undefined) return [];
  }
  const each = path.indexOf("*");
  const keys = each < 0 ? path : path.slice(0, each);
  if (each < 0) return [{ steps: [...steps, ...keys], value: found }];
  const items: unknown[] = Array.isArray(found) ? found : [];
  return items.flatMap((item, index) =>
    placesAt({ steps: [...steps, ...keys, index], value: item }, path.slice(each + 1)),
  );
}

const removed = (steps: Step[], message: string) => warning(steps, "removed-reference", message);

const pluralOf = (kind: string) =>
  `${kind.toLowerCase().replace(/y$/, "ie").replace(/ss$/, "sse").replace(/s$/, "")}s`;

interface Version {
  apiVersion: string;
  kind: string;
  resource: string;
}

let versionsByGroup: Map<string, Version[]> | undefined;

function versionsIn(group: string): Version[] {
  versionsByGroup ??= groupBy(
    Object.keys(lifecycles).map((key) => {
      const [apiVersion = "", kind = ""] = key.split(" ");
      return { apiVersion, kind, resource: pluralOf(kind) };
    }),
    ({ apiVersion }) => groupOf(apiVersion),
  );
  return versionsByGroup.get(group) ?? [];
}

/** When the last of these versions went and where to go instead, if all are gone in the minor. */
function removalOfAll(versions: Version[], minor: string) {
  if (!versions.every(({ apiVersion, kind }) => removalOf(apiVersion, kind, minor))) return;
  return versions
    .flatMap(({ apiVersion, kind }) => removalOf(apiVersion, kind, minor) ?? [])
    .sort((a, b) => compareMinors(b.removedIn, a.removedIn))[0];
}

function inRule(rule: Place, minor: string): Problem[] {
  const textsAt = (key: string) =>
    placesAt(rule, [key, "*"]).map(({ steps, value }) => ({ steps, text: String(value) }));
  const named = textsAt("apiVersions").map(({ text }) => text);
  const anyVersion = named.length === 0 || named.includes("*");
  return textsAt("apiGroups").flatMap(({ steps, text: group }) => {
    const inGroup = versionsIn(group);
    const found = textsAt("resources").flatMap(({ text }) => {
      const versions = inGroup.filter(
        ({ resource, apiVersion }) =>
          resource === text.split("/")[0] &&
          (anyVersion || named.includes(apiVersion.replace(/.*\//, ""))),
      );
      const removal = removalOfAll(versions, minor);
      if (!removal) return [];
      const from = anyVersion ? group : versions[0]?.apiVersion;
      const to = removal.replacement?.apiVersion;
      const advice = to ? `; use ${anyVersion ? groupOf(to) : to}` : "";
      return removed(steps, `${text} left ${from} in Kubernetes ${removal.removedIn}${advice}`);
    });
    const whole = found.length === 0 && removalOfAll(inGroup, minor);
    return whole
      ? removed(steps, `the group ${group} was removed in Kubernetes ${whole.removedIn}`)
      : found;
  });
}

function inReference({ steps, value }: Place, minor: string): Problem[] {
  const { apiVersion, kind } = isObject(value) ? value : {};
  const removal =
    typeof apiVersion === "string" &&
    typeof kind === "string" &&
    removalOf(apiVersion, kind, minor);
  if (!removal) return [];
  const advice = removal.replacement ? `; use ${removal.replacement.apiVersion}` : "";
  return [
    removed(
      [...steps, "apiVersion"],
      `${kind} left ${apiVersion} in Kubernetes ${removal.removedIn}${advice}`,
    ),
  ];
}

/** Warnings for the rules and references in an object that name what the minor no longer serves. */
export function removedReferences(value: unknown, kind: string, minor: string): Problem[] {
  const root = { steps: [], value };
  const rules = RULES.get(kind);
  const found = rules ? placesAt(root, rules).flatMap((rule) => inRule(rule, minor)) : [];
  for (const path of REFERENCES) {
    for (const place of placesAt(root, path)) {
      for (const each of inReference(place, minor)) found.push(each);
    }
  }
  return found;
}
