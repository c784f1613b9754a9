import type { Operation, Resource } from "../../model/api.js";
import { apiVersionOf } from "../../model/query.js";

const RESOURCE_PATH =
  /^\/(?:api|apis\/([^/]+))\/([^/]+)\/(watch\/)?(namespaces\/\{namespace\}\/)?([a-z0-9-]+)(?:\/\{name\}(?:\/([^/]+))?)?$/;

const VERBS = new Map([
  ["post", "create"],
  ["put", "update"],
  ["watchlist", "watch"],
]);

/** Works out plural, scope, verbs and subresources from the paths, by `apiVersion` and kind. */
export function resourcesIn(operations: Operation[]): Map<string, Resource> {
  const byPlural = new Map<string, Resource>();
  const byKind = new Map<string, Resource>();
  for (const { path, kind, action } of operations) {
    const match = RESOURCE_PATH.exec(path);
    if (!match || !action) continue;
    const [, group = "", version = "", , namespaced, plural = "", subresource] = match;
    const apiVersion = apiVersionOf({ group, version });
    const key = `${apiVersion}/${plural}`;
    const resource = byPlural.get(key) ?? { plural, scope: "Cluster", verbs: [], subresources: [] };
    byPlural.set(key, resource);
    if (namespaced) resource.scope = "Namespaced";
    if (subresource) {
      add(resource.subresources, subresource);
    } else if (kind) {
      add(resource.verbs, VERBS.get(action) ?? action);
      byKind.set(`${apiVersion}/${kind.kind}`, resource);
    }
  }
  return byKind;
}

/** The `group/plural` that a path belongs to, or an empty string. */
export function resourceAt(path: string): string {
  const match = RESOURCE_PATH.exec(path);
  return match ? `${match[1] ?? ""}/${match[5]}` : "";
}

function add(sorted: string[], value: string): void {
  if (sorted.includes(value)) return;
  sorted.push(value);
  sorted.sort();
}
