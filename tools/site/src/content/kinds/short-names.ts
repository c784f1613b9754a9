import type { Kind } from "@kindsmith/core/model/api";
import { typeOf } from "@kindsmith/core/model/query";
import type { Edition } from "../site";
import type { KubectlFacts } from "./crd-facts";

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

/** The built-in kinds that `kubectl get all` lists. */
const IN_ALL =
  /^(Pod|Service|ReplicationController|Deployment|(Daemon|Replica|Stateful)Set|(Cron)?Job|HorizontalPodAutoscaler)$/;

export function kubectlFactsOf({ api, crds }: Edition, kind: Kind): KubectlFacts {
  const isBuiltIn = !typeOf(api, kind.type).custom;
  return (
    crds.kinds.get(kind) ?? {
      shortNames: (isBuiltIn && SHORT_NAMES[kind.kind]) || [],
      categories: isBuiltIn && IN_ALL.test(kind.kind) ? ["all"] : [],
      columns: [],
    }
  );
}

/** The other names by which people ask for a kind: its plural, its short names and its initials. */
export function aliasesOf(edition: Edition, kind: Kind): string[] {
  const initials = kind.kind.replace(/[^A-Z]/g, "").toLowerCase();
  const { shortNames } = kubectlFactsOf(edition, kind);
  const hasInitials = typeOf(edition.api, kind.type).custom || shortNames.length === 0;
  return [
    ...(kind.resource ? [kind.resource.plural] : []),
    ...shortNames,
    ...(initials.length > 1 && hasInitials ? [initials] : []),
  ];
}
