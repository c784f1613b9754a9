import { stringifyJson, type TypeInfo } from "@kindsmith/runtime/v1";
import type { Field } from "../field.js";
import { isFilled, membersAt, textAt, valueAt } from "../members.js";
import { isDnsLabel } from "../syntax.js";
import { canonicalOnly } from "./addresses.js";
import {
  atMostBytes,
  demand,
  each,
  fields,
  forbidden,
  must,
  needs,
  notBoth,
  onCreate,
  unlessZero,
  when,
} from "./checks.js";
import {
  annotations,
  dataKey,
  dnsLabel,
  dnsSubdomain,
  domain,
  groupVersion,
  ip,
  labels,
  ownOrPrefixed,
  pathSegment,
  qualifiedName,
} from "./names.js";
import { apply, type Check, type Rule, required } from "./rule.js";
import { repeats } from "./warnings/vocabulary.js";

/** The gate is on by default from 1.36. */
const startsWithLetter: Check = (name) =>
  name.report.minor < 36 &&
  /^\d/.test(name.text) &&
  isDnsLabel(name.text) &&
  name.warn("must start with a letter, unless the cluster has RelaxedServiceNameValidation on");

/** The built-in kinds whose names are not DNS subdomains. */
const NAMES: Record<string, Rule> = {
  Namespace: dnsLabel,
  StatefulSet: dnsLabel,
  Service: [dnsLabel, startsWithLetter],
  CronJob: [dnsSubdomain, onCreate(atMostBytes(52))],
  IPAddress: [ip, canonicalOnly],
  LeaseCandidate: unlessZero(dataKey),
  StorageVersion: domain(2),
  Role: pathSegment,
  RoleBinding: pathSegment,
  ClusterRole: pathSegment,
  ClusterRoleBinding: pathSegment,
  APIService: pathSegment,
  CertificateSigningRequest: pathSegment,
  ClusterTrustBundle: pathSegment,
  Event: pathSegment,
  PodDisruptionBudget: pathSegment,
};

/** Kinds that are questions to the server, and are never stored. */
const UNNAMED = /Review$|^Binding$/;

/** The groups whose kinds refuse a finalizer without a prefix. */
const STRICT_FINALIZERS = /^(v1$|(apps|batch)\/)/;

const owner = fields(
  { apiVersion: needs(groupVersion), kind: required, name: required, uid: required },
  when(
    "apiVersion",
    "v1",
    when("kind", "Event", (event) => must(event, "not be an Event")),
  ),
);

const oneController: Check = (list) => {
  const owners = list.members();
  const [first, ...others] = owners.filter((item) => isFilled(item, "controller"));
  // The server drops an entry that repeats another.
  repeats(owners, (item) => stringifyJson(item.value));
  const second = others.find((item) => valueAt(item, "uid") !== valueAt(first as Field, "uid"));
  second?.get("controller").fail("may be true for one owner only");
};

/** What a template's metadata must meet. */
export const templateMetadata = { labels, annotations };

/** A template for claims has labels and annotations, and nothing else. */
export const claimTemplate: Rule = {
  metadata: [
    templateMetadata,
    each(
      (member) => `${member.key}` in templateMetadata || forbidden("in a claim template")(member),
    ),
  ],
};

const common = {
  ...templateMetadata,
  ownerReferences: [each(owner), oneController],
  finalizers: [each(qualifiedName), notBoth("orphan", "foregroundDeletion")],
};

/** What the metadata of a resource inside a custom resource must meet. */
export const embeddedMetadata = fields(common, { name: pathSegment, namespace: dnsLabel });

/** Checks the metadata of an object that is being created. */
export function checkMetadata(metadata: Field, { kind, custom }: TypeInfo): void {
  const builtIn = custom || !kind ? "" : kind.kind;
  if (!kind || UNNAMED.test(builtIn)) return;
  const nameRule = NAMES[builtIn] ?? dnsSubdomain;
  const prefix = textAt(metadata, "generateName");
  apply(metadata.get("name"), nameRule);
  if (prefix) apply(metadata.child("generateName", generatedName(prefix)), nameRule);
  // The server makes up a name for a LimitRange.
  else if (builtIn !== "LimitRange") demand(metadata, "name", "unless generateName is set");
  // The server clears the namespace of a cluster-wide object.
  if (kind.scope !== "Cluster") dnsLabel(metadata.get("namespace"));
  apply(metadata, common);
  for (const finalizer of membersAt(metadata, "finalizers")) {
    if (builtIn && builtIn !== "Event" && STRICT_FINALIZERS.test(kind.apiVersion))
      ownOrPrefixed(finalizer);
  }
}

/** A name like the one that the server makes from `generateName`. */
export function generatedName(prefix: string): string {
  return `${prefix.slice(0, 58)}xxxxx`;
}
