import { stringifyJson } from "@kindsmith/runtime/v1";
import type { Field } from "../../field.js";
import { has, ownerOf, textAt, textsIn } from "../../members.js";
import {
  atMostItems,
  atMostOne,
  demand,
  distinct,
  each,
  eachKey,
  forbid,
  must,
  needs,
  notEmpty,
  oneOf,
  quantityPositive,
  unique,
  unlessZero,
  when,
} from "../checks.js";
import {
  anyCaseQualifiedName,
  csiDriver,
  dnsLabel,
  dnsSubdomain,
  objectName,
  qualifiedName,
} from "../names.js";
import { apply, type Check, given, type Rule, type Rules, required } from "../rule.js";
import { labelSelector } from "./selectors.js";

export const accessModes = needs((list) => {
  const modes = new Set(textsIn(list));
  if (modes.has("ReadWriteOncePod") && modes.size > 1) {
    must(list, "not have other modes beside ReadWriteOncePod");
  }
});

export const STORAGE_CLASS = "volume.beta.kubernetes.io/storage-class";

/** The amount of storage is missed at its own place, even if the map around it is absent. */
const checkStorage = (amounts: Field) => apply(amounts.get("storage"), [given, quantityPositive]);

/** The fields of a PersistentVolume's spec that are not volume sources. */
export const SETTINGS =
  /^(accessModes|capacity|claimRef|mountOptions|nodeAffinity|persistentVolumeReclaimPolicy|storageClassName|volumeAttributesClassName|volumeMode)$/;

const oneSource: Check = (spec) => {
  const sources = spec.keys.filter((key) => !SETTINGS.test(key));
  if (sources.length === 0) spec.fail("must have a volume source, such as csi or nfs", "required");
  atMostOne(...sources)(spec);
  if (has(spec, "local")) demand(spec, "nodeAffinity", "for a local volume");
  if (!has(spec, "csi")) forbid(spec, "volumeAttributesClassName", "without csi");
  if (/^\/+$/.test(textAt(spec, "hostPath", "path"))) {
    apply(spec, { persistentVolumeReclaimPolicy: oneOf("Retain", "Delete") });
  }
};

const anySource: Rule = [
  { kind: required, name: required, apiGroup: dnsSubdomain, namespace: dnsLabel },
  (source) =>
    textAt(source, "kind") === "PersistentVolumeClaim" ||
    demand(source, "apiGroup", "unless kind is PersistentVolumeClaim"),
];

/** Whether the server drops a claim's `dataSource`, as it is neither a claim nor a snapshot. */
export function dropsDataSource(spec: Field): boolean {
  const source = spec.get("dataSource");
  const kind = `${textAt(source, "apiGroup")}/${textAt(source, "kind")}`;
  const known = /^(\/PersistentVolumeClaim|snapshot\.storage\.k8s\.io\/VolumeSnapshot)$/.test(kind);
  const inTemplate = spec.steps.some((step) => /^volumeClaimTemplate/.test(`${step}`));
  return source.present && !known && !inTemplate && !has(spec, "dataSourceRef");
}

const dataSource: Check = (source) => {
  const spec = ownerOf(source);
  const reference = spec.get("dataSourceRef");
  if (dropsDataSource(spec)) {
    source.warn(
      "is dropped, as it is not a PersistentVolumeClaim or a VolumeSnapshot of snapshot.storage.k8s.io",
    );
  } else apply(source, anySource);
  const differ = ["apiGroup", "kind", "name", "namespace"].some(
    (key) => textAt(source, key) !== textAt(reference, key),
  );
  if (reference.present && differ) must(source, "equal dataSourceRef");
};

const secretReference = { name: needs(dnsSubdomain), namespace: needs(dnsLabel) };

const volumeSettings = { accessModes, storageClassName: dnsSubdomain, volumeMode: notEmpty };

export const driverParameters = [atMostItems(512), eachKey(notEmpty)];

export const storage: Rules = {
  V1PersistentVolumeClaimSpec: [
    volumeSettings,
    {
      selector: labelSelector,
      volumeAttributesClassName: dnsSubdomain,
      dataSource,
      dataSourceRef: anySource,
    },
    (spec) => checkStorage(spec.get("resources", "requests")),
  ],
  V1PersistentVolume: {
    spec: [
      volumeSettings,
      (spec) => checkStorage(spec.get("capacity")),
      {
        capacity: eachKey(oneOf("storage")),
        volumeAttributesClassName: objectName,
        nodeAffinity: { required },
      },
      oneSource,
    ],
  },
  V1CSIPersistentVolumeSource: {
    driver: csiDriver,
    controllerPublishSecretRef: secretReference,
    controllerExpandSecretRef: secretReference,
    nodePublishSecretRef: secretReference,
    nodeExpandSecretRef: secretReference,
  },
  V1StorageClass: [
    {
      provisioner: unlessZero(anyCaseQualifiedName),
      parameters: driverParameters,
      volumeBindingMode: notEmpty,
      allowedTopologies: [
        each({ matchLabelExpressions: needs(unique("key")) }),
        (terms) => distinct(terms.members(), (term) => stringifyJson(term.value), "this term"),
      ],
    },
    when("reclaimPolicy", "Recycle", { reclaimPolicy: oneOf("Delete", "Retain") }),
  ],
  V1TopologySelectorLabelRequirement: { key: qualifiedName, values: unique() },
};
