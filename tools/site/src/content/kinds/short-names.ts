import type { Kind } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import type { Edition } from "../site";

/** What kubectl takes for the built-in kinds. Discovery lists these, and OpenAPI does not. */
const SHORT_NAMES: Record<string, string[]> = {
  CertificateSigningRequest: ["csr"],
  ComponentStatus: ["cs"],
  ConfigMap: ["cm"],
  CronJob: ["cj"],
  CustomResourceDefinition: ["crd", "crds"],
  DaemonSet: ["ds"],
  Deployment: ["deploy"],
  Endpoints: ["ep"],
  Event: ["ev"],
  HorizontalPodAutoscaler: ["hpa"],
  Ingress: ["ing"],
  IPAddress: ["ip"],
  LimitRange: ["limits"],
  Namespace: ["ns"],
  NetworkPolicy: ["netpol"],
  Node: ["no"],
  PersistentVolume: ["pv"],
  PersistentVolumeClaim: ["pvc"],
  Pod: ["po"],
  PodDisruptionBudget: ["pdb"],
  PriorityClass: ["pc"],
  ReplicaSet: ["rs"],
  ReplicationController: ["rc"],
  ResourceQuota: ["quota"],
  Service: ["svc"],
  ServiceAccount: ["sa"],
  StatefulSet: ["sts"],
  StorageClass: ["sc"],
  VolumeAttributesClass: ["vac"],
};

/** The other names by which people ask for a kind: its plural, its short names and its initials. */
export function aliasesOf({ api, crds }: Edition, { group, kind, type, resource }: Kind): string[] {
  const initials = kind.replace(/[^A-Z]/g, "").toLowerCase();
  const { custom } = typeOf(api, type);
  const short = custom ? crds.get(`${resource?.plural}.${group}`)?.shortNames : SHORT_NAMES[kind];
  return [
    ...(resource ? [resource.plural] : []),
    ...(short ?? []),
    ...(initials.length > 1 && (custom || !short) ? [initials] : []),
  ];
}
