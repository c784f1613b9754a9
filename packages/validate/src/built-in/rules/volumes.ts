import type { Field } from "../../field.js";
import { findAll, has, isFilled, ownerOf, textAt } from "../../members.js";
import {
  atLeastOne,
  atMostOne,
  between,
  demand,
  distinct,
  each,
  eachKey,
  exactlyOne,
  must,
  mustBe,
  mustNot,
  needs,
  oneOf,
  quantityNotNegative,
  text,
} from "../checks.js";
import { claimTemplate } from "../metadata.js";
import {
  absolutePath,
  csiDriver,
  dnsLabel,
  dnsSubdomain,
  noBacksteps,
  relativePath,
  signerName,
} from "../names.js";
import { type Check, type Rule, type Rules, required } from "../rule.js";
import { certificateRequest } from "./certificates.js";
import { podField } from "./environment.js";
import { labelSelector } from "./selectors.js";

const mode: Check = (field) =>
  (field.number < 0 || field.number > 0o777) &&
  must(field, "be a file mode from 0 to 0777, which is 511 in decimal");

const files = { defaultMode: mode };

const filePath = [relativePath, mustNot('start with ".."', /^\.\.[^/]/)];

const partition = between(0, 255);

const iscsiName = mustBe(
  'a name such as "iqn.2001-04.com.example:storage"',
  /^(iqn\.\d{4}-\d\d\.[-.a-zA-Z\d]+:[^,;*&$|\s]+|eui.[a-zA-Z\d]{16}|naa.[a-zA-Z\d]{32})$/,
);

const iscsi: Rule = [
  { iqn: iscsiName, initiatorName: iscsiName, lun: partition },
  (source) =>
    (isFilled(source, "chapAuthDiscovery") || isFilled(source, "chapAuthSession")) &&
    demand(source, "secretRef", "for CHAP"),
];

const flex = {
  options: eachKey(
    text(/^(?!([^/]*\.)?(kubernetes|k8s)\.io(\/|$))/i, "is reserved for Kubernetes"),
  ),
};

const storageOs = {
  volumeName: needs(dnsLabel),
  volumeNamespace: dnsLabel,
  secretRef: { name: required },
};

const scaleIo = { volumeName: required };

const distinctPaths: Check = (list) => {
  const sources = list.members();
  const projections = sources.flatMap((source) => source.members());
  distinct([
    ...findAll(projections, "items", "path"),
    ...findAll(sources, "clusterTrustBundle", "path"),
  ]);
};

/** The names of a volume's sources. A volume without one is an emptyDir. */
export const sourcesOf = (volume: Field) => volume.keys.filter((key) => key !== "name");

export const volumes: Rules = {
  V1Volume: [{ name: dnsLabel }, (volume) => atMostOne(...sourcesOf(volume))(volume)],
  V1EmptyDirVolumeSource: { sizeLimit: quantityNotNegative },
  V1HostPathVolumeSource: { path: noBacksteps },
  V1LocalVolumeSource: { path: noBacksteps },
  V1SecretVolumeSource: files,
  V1ConfigMapVolumeSource: files,
  V1KeyToPath: { path: filePath, mode },
  V1DownwardAPIVolumeSource: files,
  V1DownwardAPIVolumeFile: [
    {
      path: filePath,
      mode,
      fieldRef: podField("metadata.labels", "metadata.annotations"),
      resourceFieldRef: { containerName: required },
    },
    exactlyOne("fieldRef", "resourceFieldRef"),
  ],
  V1ProjectedVolumeSource: [
    files,
    { sources: [each((source) => atMostOne(...source.keys)(source)), distinctPaths] },
  ],
  V1ServiceAccountTokenProjection: { path: filePath, expirationSeconds: between(600, 2 ** 32) },
  V1PersistentVolumeClaimTemplate: claimTemplate,
  V1ClusterTrustBundleProjection: [
    { path: filePath, signerName, labelSelector },
    exactlyOne("name", "signerName"),
    atMostOne("name", "labelSelector"),
  ],
  V1PodCertificateProjection: [
    certificateRequest,
    {
      // From 1.38 on, a feature gate allows more.
      keyType: (type) =>
        type.report.minor < 38 &&
        oneOf("RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519")(type),
      credentialBundlePath: filePath,
      keyPath: filePath,
      certificateChainPath: filePath,
    },
    atLeastOne("credentialBundlePath", "keyPath", "certificateChainPath"),
  ],
  V1FlexVolumeSource: flex,
  V1FlexPersistentVolumeSource: flex,
  V1StorageOSVolumeSource: storageOs,
  V1StorageOSPersistentVolumeSource: storageOs,
  V1ScaleIOVolumeSource: scaleIo,
  V1ScaleIOPersistentVolumeSource: scaleIo,
  V1QuobyteVolumeSource: {
    registry: mustBe("host:port pairs", (list) =>
      list.split(",").every((host) => host.includes(":")),
    ),
  },
  V1CSIVolumeSource: { driver: csiDriver, nodePublishSecretRef: { name: needs(dnsSubdomain) } },
  V1NFSVolumeSource: { path: absolutePath },
  V1GitRepoVolumeSource: { directory: relativePath },
  V1ISCSIVolumeSource: iscsi,
  V1ISCSIPersistentVolumeSource: iscsi,
  V1FCVolumeSource: [
    { lun: partition },
    exactlyOne("targetWWNs", "wwids"),
    (source) =>
      isFilled(source, "targetWWNs") &&
      !has(source, "lun") &&
      demand(source, "lun", "with targetWWNs"),
  ],
  V1AWSElasticBlockStoreVolumeSource: { partition },
  V1GCEPersistentDiskVolumeSource: { partition },
  V1FlockerVolumeSource: exactlyOne("datasetName", "datasetUUID"),
  V1AzureDiskVolumeSource: {
    diskURI: (uri) => {
      const start = textAt(ownerOf(uri), "kind") === "Managed" ? "/subscriptions/" : "https://";
      if (uri.text && !uri.text.startsWith(start)) must(uri, `start with "${start}"`);
    },
  },
};
