import {
  all,
  atMostOne,
  type Check,
  each,
  eachKey,
  fields,
  notEmpty,
  oneOf,
  quantityPositive,
  type Rules,
  required,
  unique,
} from "../checks.js";
import {
  anyCaseQualifiedName,
  csiDriver,
  dnsLabel,
  dnsSubdomain,
  qualifiedName,
} from "../names.js";
import { labelSelector } from "./selectors.js";

const accessModes = all(required, (list) => {
  const modes = new Set(list.members().map((mode) => mode.text));
  if (modes.has("ReadWriteOncePod") && modes.size > 1) {
    list.fail("must not have other modes beside ReadWriteOncePod");
  }
});

const storageAmount: Check = (amounts) => {
  const amount = amounts.get("storage");
  if (amount.present) quantityPositive(amount);
  else amount.missing();
};

/** The fields of a PersistentVolume's spec that are not volume sources. */
const SETTINGS =
  /^(accessModes|capacity|claimRef|mountOptions|nodeAffinity|persistentVolumeReclaimPolicy|storageClassName|volumeAttributesClassName|volumeMode)$/;

const oneSource: Check = (spec) => {
  const sources = spec.keys.filter((key) => !SETTINGS.test(key));
  if (sources.length === 0) spec.fail("must have a volume source, such as csi or nfs", "required");
  atMostOne(...sources)(spec);
  if (spec.get("local").present && !spec.get("nodeAffinity").present) {
    spec.get("nodeAffinity").missing("for a local volume");
  }
};

const secretReference = fields({ name: [required, dnsSubdomain], namespace: [required, dnsLabel] });

export const storage: Rules = {
  V1PersistentVolumeClaim: fields({ spec: required }),
  V1PersistentVolumeClaimSpec: fields(
    { accessModes, selector: labelSelector, storageClassName: dnsSubdomain, volumeMode: notEmpty },
    (spec) => storageAmount(spec.get("resources", "requests")),
  ),
  V1PersistentVolume: fields({
    spec: [
      required,
      fields(
        {
          accessModes,
          capacity: [storageAmount, eachKey(oneOf("storage"))],
          storageClassName: dnsSubdomain,
          volumeMode: notEmpty,
          nodeAffinity: fields({ required }),
        },
        oneSource,
      ),
    ],
  }),
  V1CSIPersistentVolumeSource: fields({
    driver: csiDriver,
    controllerPublishSecretRef: secretReference,
    controllerExpandSecretRef: secretReference,
    nodePublishSecretRef: secretReference,
    nodeExpandSecretRef: secretReference,
  }),
  V1CSIDriverSpec: fields({
    fsGroupPolicy: [notEmpty, oneOf("File", "None", "ReadWriteOnceWithFSType")],
    volumeLifecycleModes: each(notEmpty, oneOf("Persistent", "Ephemeral")),
  }),
  V1StorageClass: fields({
    provisioner: (name) => name.filled && anyCaseQualifiedName(name),
    parameters: eachKey(notEmpty),
    reclaimPolicy: (policy) => policy.text === "Recycle" && oneOf("Delete", "Retain")(policy),
    volumeBindingMode: notEmpty,
    allowedTopologies: each(fields({ matchLabelExpressions: [required, unique("key")] })),
  }),
  V1TopologySelectorLabelRequirement: fields({ key: qualifiedName, values: unique() }),
};
