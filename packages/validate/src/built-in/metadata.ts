import type { TypeInfo } from "@kindsmith/runtime/v1";
import type { Field } from "../field.js";
import { isDns1035Label, isDnsLabel } from "../syntax.js";
import { all, type Check, each, fields, required, text } from "./checks.js";
import {
  annotations,
  dnsLabel,
  dnsSubdomain,
  labels,
  ownOrPrefixed,
  pathSegment,
  qualifiedName,
} from "./names.js";

const atMost = (limit: number) =>
  text((name) => name.length <= limit, `must be at most ${limit} characters`);

const serviceName = all(dnsLabel, (name) => {
  if (isDnsLabel(name.text) && !isDns1035Label(name.text)) {
    name.warn("must start with a letter, unless the cluster has RelaxedServiceNameValidation on");
  }
});

/** The built-in kinds whose names are not DNS subdomains. */
const NAMES: [kinds: RegExp, check: Check][] = [
  [/^(Namespace|StatefulSet)$/, dnsLabel],
  [/^Service$/, serviceName],
  [/^CronJob$/, all(dnsSubdomain, atMost(52))],
  [
    /Role(Binding)?$|^(APIService|CertificateSigningRequest|ClusterTrustBundle|Event|IPAddress|LeaseCandidate|PodDisruptionBudget|StorageVersion)$/,
    pathSegment,
  ],
];

/** Kinds that are questions to the server, and are never stored. */
const UNNAMED = /Review$|^Binding$/;

/** The groups whose kinds refuse a finalizer without a prefix. */
const STRICT_FINALIZERS = /^(v1$|(apps|batch)\/)/;

const ownerReferences = all(
  each(fields({ apiVersion: required, kind: required, name: required, uid: required })),
  (list) => {
    const [first, ...others] = list.members().filter((owner) => owner.get("controller").filled);
    // The server drops an entry that repeats another.
    const second = others.find((owner) => owner.get("uid").value !== first?.get("uid").value);
    second?.get("controller").fail("may be true for one owner only");
  },
);

/** What a template's metadata must meet. */
export const templateMetadata = fields({ labels, annotations });

const common = all(templateMetadata, fields({ ownerReferences, finalizers: each(qualifiedName) }));

/** What the metadata of a resource inside a custom resource must meet. */
export const embeddedMetadata = all(common, fields({ name: pathSegment, namespace: dnsLabel }));

/** Checks the metadata of an object that is being created. */
export function checkMetadata(metadata: Field, { kind, custom }: TypeInfo): void {
  if (!kind || (!custom && UNNAMED.test(kind.kind))) return;
  const special = custom ? undefined : NAMES.find(([kinds]) => kinds.test(kind.kind));
  const checkName = special?.[1] ?? dnsSubdomain;
  const name = metadata.get("name");
  const prefix = metadata.get("generateName").text;
  checkName(name);
  if (prefix) checkName(metadata.child("generateName", generatedName(prefix)));
  // The server makes up a name for a LimitRange.
  else if (!name.filled && (custom || kind.kind !== "LimitRange"))
    name.missing("unless generateName is set");
  // The server clears the namespace of a cluster-wide object.
  if (kind.scope !== "Cluster") dnsLabel(metadata.get("namespace"));
  common(metadata);
  if (!custom && STRICT_FINALIZERS.test(kind.apiVersion) && kind.kind !== "Event")
    each(ownOrPrefixed)(metadata.get("finalizers"));
}

/** A name like the one that the server makes from `generateName`. */
export function generatedName(prefix: string): string {
  return `${prefix.slice(0, 58)}xxxxx`;
}
