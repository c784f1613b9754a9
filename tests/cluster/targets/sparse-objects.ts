const iscsi = { iqn: "iqn.2001-04.com.example:disk", targetPortal: "192.0.2.1:3260" };
const scaleIO = { gateway: "gateway", system: "a", volumeName: "a" };
const containers = [{ name: "a", image: "a" }];
const version = { schema: { openAPIV3Schema: { type: "object" } } };

/**
 * Objects without fields that the spec requires: `apiVersion`, `kind`, the other fields, and the
 * path for a kind that has no collection.
 */
export const SPARSE_OBJECTS = [
  [
    "apiextensions.k8s.io/v1",
    "CustomResourceDefinition",
    {
      metadata: { name: "things.example.com" },
      spec: {
        group: "example.com",
        names: { kind: "Thing", plural: "things" },
        scope: "Cluster",
        versions: [
          { ...version, name: "v1", served: true, storage: true },
          { ...version, name: "v2" },
        ],
      },
    },
  ],
  ["apps/v1", "ControllerRevision", { data: {} }],
  ...[{}, { spec: {} }].map((fields) => [
    "authentication.k8s.io/v1",
    "TokenRequest",
    fields,
    "/api/v1/namespaces/default/serviceaccounts/sparse/token",
  ]),
  ...[{}, { rules: [{ action: "Ignore", onPodConditions: [{ type: "Ready" }] }] }].map(
    (podFailurePolicy) => [
      "batch/v1",
      "Job",
      { spec: { podFailurePolicy, template: { spec: { containers, restartPolicy: "Never" } } } },
    ],
  ),
  ["v1", "Event", {}],
  ["v1", "LimitRange", { spec: {} }],
  ...[{ iscsi }, { scaleIO }].map((source) => [
    "v1",
    "PersistentVolume",
    { spec: { ...source, accessModes: ["ReadWriteOnce"], capacity: { storage: 1 } } },
  ]),
  [
    "v1",
    "Pod",
    {
      spec: {
        serviceAccountName: "sparse",
        affinity: {
          nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1 }] },
        },
        containers: [
          {
            ...containers[0],
            lifecycle: { preStop: { sleep: {} } },
            livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: "Empty" }] } },
          },
        ],
        securityContext: { sysctls: [{ name: "kernel.shm_rmid_forced" }] },
        volumes: [
          { name: "disk", iscsi },
          { name: "other", scaleIO },
        ],
      },
    },
  ],
  ["discovery.k8s.io/v1", "EndpointSlice", { addressType: "IPv4" }],
  [
    "discovery.k8s.io/v1",
    "EndpointSlice",
    { addressType: "IPv4", endpoints: [{ addresses: ["192.0.2.1"], hints: { forZones: [{}] } }] },
  ],
  ["internal.apiserver.k8s.io/v1alpha1", "StorageVersion", { metadata: { name: "a.b" } }],
  ["rbac.authorization.k8s.io/v1", "RoleBinding", { roleRef: { kind: "Role", name: "a" } }],
  ["resource.k8s.io/v1", "DeviceClass", {}],
  ["resource.k8s.io/v1", "ResourceClaim", {}],
  ["resource.k8s.io/v1", "ResourceClaimTemplate", {}],
  ["resource.k8s.io/v1", "ResourceClaimTemplate", { spec: {} }],
  [
    "resource.k8s.io/v1",
    "ResourceSlice",
    {
      spec: {
        driver: "example.com",
        allNodes: true,
        pool: { name: "a", resourceSliceCount: 1 },
        devices: [{ name: "a", capacity: { memory: {} } }],
      },
    },
  ],
  ["scheduling.k8s.io/v1", "PriorityClass", {}],
  ["storage.k8s.io/v1", "CSIDriver", {}],
  ["storage.k8s.io/v1", "CSIDriver", { spec: { tokenRequests: [{}] } }],
  ["storage.k8s.io/v1", "CSINode", {}],
  ["storage.k8s.io/v1", "CSINode", { spec: {} }],
];
