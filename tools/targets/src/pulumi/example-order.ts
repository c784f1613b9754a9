// Pulumi creates all resources at once, but for those that say what they depend on.
import { type ExampleObject, groupBy } from "../kit/index.js";

const RBAC = "rbac.authorization.k8s.io";

/** An object's group, kind, name and namespace as one text. */
const keyOf = (...parts: unknown[]) => JSON.stringify(parts);

function ownKey({ kind, manifest }: ExampleObject): string {
  const { name, namespace } = Object(manifest.metadata);
  const isNamespaced = kind.resource?.scope === "Namespaced";
  return keyOf(kind.group, kind.kind, name, isNamespaced ? namespace : undefined);
}

/** The objects without which the server refuses this one, or deletes it. */
function neededKeys({ kind, manifest }: ExampleObject): string[] {
  const { namespace, annotations } = Object(manifest.metadata);
  const key = (group: string, kind: string, name: unknown, namespace?: string) =>
    typeof name === "string" ? [keyOf(group, kind, name, namespace)] : [];
  const { spec, roleRef } = Object(manifest);
  const own: Record<string, () => string[][]> = {
    "/Pod": () => [
      key("", "ServiceAccount", spec?.serviceAccountName || spec?.serviceAccount, namespace),
      key("scheduling.k8s.io", "PriorityClass", spec?.priorityClassName),
      key("node.k8s.io", "RuntimeClass", spec?.runtimeClassName),
    ],
    "/Secret": () => [
      key("", "ServiceAccount", annotations?.["kubernetes.io/service-account.name"], namespace),
    ],
    // Only an administrator may bind a role that is not there yet.
    [`${RBAC}/RoleBinding`]: () => [
      key(RBAC, roleRef?.kind, roleRef?.name, roleRef?.kind === "Role" ? namespace : undefined),
    ],
    [`${RBAC}/ClusterRoleBinding`]: () => [key(RBAC, "ClusterRole", roleRef?.name)],
  };
  return [
    key("", "Namespace", kind.resource?.scope === "Namespaced" ? namespace : undefined),
    key(
      "apiextensions.k8s.io",
      "CustomResourceDefinition",
      `${kind.resource?.plural}.${kind.group}`,
    ),
    ...(own[`${kind.group}/${kind.kind}`]?.() ?? []),
  ].flat();
}

/** Each object with those that must exist before it, which come earlier. All else keeps its order. */
export function withDependencies(objects: ExampleObject[]): Map<ExampleObject, ExampleObject[]> {
  const byKey = groupBy(objects, ownKey);
  const ordered = new Map<ExampleObject, ExampleObject[]>();
  const add = (object: ExampleObject) => {
    if (ordered.has(object)) return;
    const needed = neededKeys(object)
      .flatMap((key) => byKey.get(key)?.[0] ?? [])
      .filter((other) => other !== object);
    for (const other of needed) add(other);
    ordered.set(object, needed);
  };
  for (const object of objects) add(object);
  return ordered;
}
