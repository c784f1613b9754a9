import {
  all,
  atMostOne,
  between,
  type Check,
  distinct,
  each,
  exactlyOne,
  fields,
  quantityNotNegative,
  type Rules,
  required,
  text,
} from "../checks.js";
import { templateMetadata } from "../metadata.js";
import {
  absolutePath,
  csiDriver,
  dnsLabel,
  dnsSubdomain,
  noBacksteps,
  relativePath,
} from "../names.js";
import { podField } from "./environment.js";

const mode: Check = (field) =>
  (field.number < 0 || field.number > 0o777) &&
  field.fail("must be a file mode from 0 to 0777, which is 511 in decimal");

const filePath = all(
  relativePath,
  text((path) => !path.startsWith("..") || /^\.\.(\/|$)/.test(path), 'must not start with ".."'),
);

const partition = between(0, 255);

const iscsi = fields({
  iqn: text(
    (name) => /^(iqn\.\d{4}-\d\d\.[-.a-zA-Z\d]+:[^,;*&$|\s]+$|eui|naa)/.test(name),
    'must be a name such as "iqn.2001-04.com.example:storage"',
  ),
  lun: between(0, 255),
});

const distinctPaths: Check = (sources) =>
  distinct(
    sources
      .members()
      .flatMap((source) => ["secret", "configMap", "downwardAPI"].map((key) => source.get(key)))
      .flatMap((projection) => projection.get("items").members())
      .map((item) => item.get("path")),
  );

const chapSecret: Check = (source) => {
  const chap = source.get("chapAuthDiscovery").filled || source.get("chapAuthSession").filled;
  if (chap && !source.get("secretRef").present) source.get("secretRef").missing("for CHAP");
};

export const volumes: Rules = {
  V1Volume: (volume) => {
    dnsLabel(volume.get("name"));
    // A volume without a source is an emptyDir.
    atMostOne(...volume.keys.filter((key) => key !== "name"))(volume);
  },
  V1EmptyDirVolumeSource: fields({ sizeLimit: quantityNotNegative }),
  V1HostPathVolumeSource: fields({ path: noBacksteps }),
  V1LocalVolumeSource: fields({ path: noBacksteps }),
  V1SecretVolumeSource: fields({ secretName: required, defaultMode: mode }),
  V1ConfigMapVolumeSource: fields({ name: required, defaultMode: mode }),
  V1KeyToPath: fields({ path: filePath, mode }),
  V1DownwardAPIVolumeSource: fields({ defaultMode: mode }),
  V1DownwardAPIVolumeFile: fields(
    {
      path: filePath,
      mode,
      fieldRef: podField("metadata.labels", "metadata.annotations"),
      resourceFieldRef: fields({ containerName: required }),
    },
    exactlyOne("fieldRef", "resourceFieldRef"),
  ),
  V1ProjectedVolumeSource: fields({
    defaultMode: mode,
    sources: [each((source) => atMostOne(...source.keys)(source)), distinctPaths],
  }),
  V1SecretProjection: fields({ name: required }),
  V1ConfigMapProjection: fields({ name: required }),
  V1ServiceAccountTokenProjection: fields({
    path: filePath,
    expirationSeconds: between(600, 2 ** 32),
  }),
  V1EphemeralVolumeSource: fields({ volumeClaimTemplate: required }),
  V1PersistentVolumeClaimTemplate: fields({ metadata: templateMetadata }),
  V1CSIVolumeSource: fields({
    driver: csiDriver,
    nodePublishSecretRef: fields({ name: [required, dnsSubdomain] }),
  }),
  V1NFSVolumeSource: fields({ path: absolutePath }),
  V1GitRepoVolumeSource: fields({ directory: relativePath }),
  V1ISCSIVolumeSource: all(iscsi, chapSecret),
  V1ISCSIPersistentVolumeSource: all(iscsi, chapSecret),
  V1FCVolumeSource: fields(
    { lun: between(0, 255) },
    exactlyOne("targetWWNs", "wwids"),
    (source) => {
      const lun = source.get("lun");
      if (source.get("targetWWNs").filled && !lun.present) lun.missing("with targetWWNs");
    },
  ),
  V1AWSElasticBlockStoreVolumeSource: fields({ partition }),
  V1GCEPersistentDiskVolumeSource: fields({ partition }),
  V1FlockerVolumeSource: exactlyOne("datasetName", "datasetUUID"),
  V1AzureDiskVolumeSource: (disk) => {
    const start = disk.get("kind").text === "Managed" ? "/subscriptions/" : "https://";
    text((uri) => uri.startsWith(start), `must start with "${start}"`)(disk.get("diskURI"));
  },
};
