import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Field } from "../../field.js";
import { has, isFilled, keysAt, membersAt, textAt, textsIn } from "../../members.js";
import { secretEntry } from "../rules/configuration.js";
import { compare } from "../rules/resources.js";
import { dropsDataSource, SETTINGS, STORAGE_CLASS } from "../rules/storage.js";
import {
  checkKept,
  checkSame,
  difference,
  type Exempt,
  fixed,
  fixedInSpec,
  isAt,
  pairOf,
  refuse,
  type UpdateRule,
  unlessBothSet,
} from "./compare.js";
import { job, pod } from "./pods.js";

const selector = fixedInSpec("selector");
const wholeSpec = fixed("spec");
const roleRef = fixed("roleRef");

/**
 * A workload with a strategy. An apply removes only what was applied before. So a `rollingUpdate`
 * that the server filled in stays, and it fits no other type of strategy.
 *
 * @param kept the fields of the spec that cannot be changed
 * @param key the field that has the strategy
 * @param defaultedFor the types that an old manifest may name and still be given that default
 */
const rolling =
  (kept: string, key: string, ...defaultedFor: string[]): UpdateRule =>
  ({ spec, before, written, undecoded, dumped, assigned }) => {
    checkKept(spec, before, kept);
    const [type, strategy] = [written.now.get("spec", key, "type"), written.old.get("spec", key)];
    if (!type.text || type.text === "RollingUpdate") return;
    if (undecoded.get("spec", key, "rollingUpdate").value !== undefined) return;
    const settings = strategy.get("rollingUpdate");
    const filledIn = settings.present
      ? assigned(settings)
      : !dumped && defaultedFor.includes(textAt(strategy, "type"));
    if (!filledIn) return;
    refuse(
      type,
      "cannot be changed by a server-side apply while the default rollingUpdate is stored; remove that with a patch first",
    );
  };

const WHILE_IMMUTABLE = " while immutable is true";

const configMap: UpdateRule = ({ now, old }) =>
  isFilled(old, "immutable") &&
  checkKept(now, old, "immutable data binaryData", undefined, WHILE_IMMUTABLE);

/** A Secret's value as bytes, one to a character, from whichever field has it. */
function secretValue(secret: Field, key: string): Field {
  const entry = secretEntry(secret, key);
  if (has(secret, "stringData", key)) {
    entry.value = Array.from(new TextEncoder().encode(entry.text), (byte) =>
      String.fromCharCode(byte),
    ).join("");
  }
  return entry;
}

const secret: UpdateRule = ({ now, old, dumped }) => {
  checkKept(now, old, "type");
  if (!isFilled(old, "immutable")) return;
  checkKept(now, old, "immutable", undefined, WHILE_IMMUTABLE);
  const plain = keysAt(now, "stringData");
  // An apply leaves in place what was once written through stringData.
  const earlier = dumped && plain.length > 0 ? [] : keysAt(old, "data");
  for (const key of new Set([...plain, ...keysAt(now, "data"), ...earlier])) {
    checkSame(secretValue(now, key), secretValue(old, key), undefined, WHILE_IMMUTABLE);
  }
};

const service: UpdateRule = ({ spec, before, assigned }) => {
  const types = [spec, before].map((side) => textAt(side, "type") || "ClusterIP");
  if (types.includes("ExternalName")) return;
  const [address, was] = pairOf(spec, before, "clusterIP");
  // A Service that named no address was given one, which may be any but "None".
  checkSame(address, was, () => !address.present || (!was.present && address.text !== "None"));
  if (was.text !== "None") {
    for (const key of ["clusterIPs", "ipFamilies"]) {
      const [[first], [earlier]] = [membersAt(spec, key), membersAt(before, key)];
      if (first && earlier) checkSame(first, earlier);
    }
  } else if (!address.present && types[0] !== "ClusterIP") {
    refuse(spec.get("type"), "cannot be changed in a headless Service");
  }
  if (types.some((type) => type !== "LoadBalancer")) return;
  checkKept(spec, before, "healthCheckNodePort", unlessBothSet);
  checkKept(spec, before, "loadBalancerClass", (field) => !field.present && assigned(field));
};

const claim: UpdateRule = ({ now, old, spec, before, dumped, assigned, written }) => {
  const status = written.old.get("status");
  // A manifest does not say whether its claim is bound, and most are.
  const bound = !dumped || /^(Bound)?$/.test(textAt(status, "phase"));
  const exempt: Exempt = (field, was) =>
    isAt(field, /^spec\.dataSource(Ref)?$/) ||
    (isAt(field, /^spec\.(volumeName|storageClassName)$/) &&
      (!was.present || (!field.present && assigned(field)))) ||
    (bound && isAt(field, /^spec\.(resources\.requests\.storage|volumeAttributesClassName)$/));
  checkSame(spec, before, exempt, bound ? "" : " before the claim is bound");
  const sourceOf = (of: Field) =>
    of.get(has(of, "dataSourceRef") || dropsDataSource(of) ? "dataSourceRef" : "dataSource");
  // The server fills each of the two from the other, so one that is left out stays.
  if (sourceOf(spec).present) checkSame(sourceOf(spec), sourceOf(before));
  checkSame(
    ...pairOf(now, old, "metadata", "annotations", STORAGE_CLASS),
    (named) => !named.present && dumped,
  );

  const [size, oldSize] = pairOf(spec, before, "resources", "requests", "storage");
  // After an expansion that failed, the request may go back to just above the volume's size.
  const recovers = dumped && compare(size, status.get("capacity", "storage")) > 0;
  if (bound && !recovers && compare(size, oldSize) < 0) refuse(size, "cannot be lowered");
};

const volume: UpdateRule = ({ spec, before, assigned }) =>
  checkSame(
    spec,
    before,
    (field, was) => {
      const { key } = field;
      if (key === "controllerExpandSecretRef") return !was.present;
      if (field.depth !== 2 || key === "volumeMode") return false;
      if (key === "volumeAttributesClassName") return field.present || assigned(field);
      if (key !== "nodeAffinity") return SETTINGS.test(key as string);
      // Beta labels may give way to their successors, and from 1.35 a feature gate allows any change.
      return (
        !was.present ||
        spec.report.minor >= 35 ||
        stringifyJson(was.value).includes("beta.kubernetes.io/")
      );
    },
    " in a PersistentVolume",
  );

const quota: UpdateRule = ({ spec, before }) => {
  const scopes = pairOf(spec, before, "scopes");
  for (const list of scopes) list.value = [...new Set(textsIn(list))].sort();
  if (difference(...scopes)) refuse(scopes[0], "cannot be changed");
};

const csiNode: UpdateRule = ({ spec, before }) => {
  for (const driver of membersAt(spec, "drivers")) {
    const was = membersAt(before, "drivers").find(
      (other) => textAt(other, "name") === textAt(driver, "name"),
    );
    if (was) checkSame(driver, was, ({ key }) => key === "allocatable");
  }
};

/** A single range may get a second one, of the other family. */
const addsRange: Exempt = (list, old) =>
  textsIn(old).length === 1 && textsIn(list)[0] === textsIn(old)[0];

export const UPDATES: Record<string, UpdateRule> = {
  Pod: pod,
  Job: job,
  Deployment: rolling("selector", "strategy", "", "RollingUpdate"),
  ReplicaSet: selector,
  DaemonSet: selector,
  StatefulSet: rolling(
    "selector serviceName podManagementPolicy volumeClaimTemplates",
    "updateStrategy",
    "",
  ),
  ControllerRevision: fixed("data"),
  ConfigMap: configMap,
  Secret: secret,
  Service: service,
  EndpointSlice: fixed("addressType"),
  IngressClass: fixedInSpec("controller"),
  IPAddress: wholeSpec,
  ServiceCIDR: fixedInSpec("cidrs", addsRange),
  Node: ({ spec, before, dumped }) =>
    checkKept(
      spec,
      before,
      "podCIDR podCIDRs providerID",
      (field, was) => !was.present || (!field.present && (dumped || field.key !== "providerID")),
    ),
  ResourceQuota: quota,
  PersistentVolumeClaim: claim,
  PersistentVolume: volume,
  StorageClass: fixed("provisioner parameters reclaimPolicy volumeBindingMode"),
  CSIDriver: fixedInSpec("attachRequired volumeLifecycleModes"),
  CSINode: csiNode,
  CSIStorageCapacity: fixed("nodeTopology storageClassName"),
  VolumeAttachment: wholeSpec,
  VolumeAttributesClass: fixed("driverName parameters"),
  RoleBinding: roleRef,
  ClusterRoleBinding: roleRef,
  PriorityClass: fixed("value preemptionPolicy"),
  RuntimeClass: fixed("handler"),
  ClusterTrustBundle: fixedInSpec("signerName"),
  PodCertificateRequest: wholeSpec,
  LeaseCandidate: fixedInSpec("leaseName"),
  ResourceClaim: wholeSpec,
  ResourceClaimTemplate: wholeSpec,
  ResourceSlice: ({ spec, before }) => {
    checkKept(spec, before, "driver nodeName");
    checkSame(...pairOf(spec, before, "pool", "name"));
  },
  StorageVersionMigration: fixedInSpec("resource"),
  // The core API lets an event change freely.
  Event: ({ now, old, written }) =>
    textAt(written.now, "apiVersion").includes("/") &&
    checkKept(
      now,
      old,
      "regarding related reason note type action eventTime reportingController reportingInstance",
    ),
};
