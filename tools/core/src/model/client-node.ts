import type { Field, TypeDef } from "./api.js";
import { stillSentIn } from "./server/still-sent.js";
import { compareMinors } from "./versions.js";

const RENAMED = new Map([
  ["$ref", "ref"],
  ["$schema", "schema"],
  ...["continue", "default", "enum", "from", "int"].map((name) => [name, `_${name}`] as const),
]);

/** The name that `@kubernetes/client-node` has for a built-in field, where it is not the wire's. */
export function clientNodeAlias(type: TypeDef, { name }: Field): string | undefined {
  if (type.custom) return undefined;
  const alias = name.startsWith("x-kubernetes-") ? name.replaceAll("-", "_") : RENAMED.get(name);
  return type.fields.some((field) => field.name === alias) ? undefined : alias;
}

/**
 * Fields that client-node's types require and that some embedded minor's spec does not, though
 * its server always sends them. An instance that could lack one would not pass to its calls.
 */
const REQUIRED = new Set([
  "core/v1/HostIP.ip",
  "core/v1/PodIP.ip",
  "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyList.items",
  "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBindingList.items",
]);

/** client-node 1.4 was built for this minor, so it requires what only later specs call optional. */
const OLDEST_CLIENT_MINOR = "1.34";

export function requiredByClientNode(type: TypeDef, field: Field): boolean {
  if (field.required || type.custom) return false;
  // A deprecated field is one that writers leave empty.
  const optionalSince = !field.deprecated && stillSentIn(type, field)?.first;
  return optionalSince
    ? compareMinors(optionalSince, OLDEST_CLIENT_MINOR) > 0
    : REQUIRED.has(`${type.id}.${field.name}`);
}
