// A web shop with a database. It needs one setting: pulumi config set --secret databasePassword
import { Deployment, DeploymentPatch, StatefulSet } from "@kindsmith/pulumi-types/v1.34/apps/v1";
import { HorizontalPodAutoscaler } from "@kindsmith/pulumi-types/v1.34/autoscaling/v2";
import { Job } from "@kindsmith/pulumi-types/v1.34/batch/v1";
import {
  ConfigMap,
  Namespace,
  PersistentVolume,
  PersistentVolumeClaim,
  Secret,
  Service,
} from "@kindsmith/pulumi-types/v1.34/core/v1";
import { Ingress } from "@kindsmith/pulumi-types/v1.34/networking.k8s.io/v1";
import { StorageClass } from "@kindsmith/pulumi-types/v1.34/storage.k8s.io/v1";
import type * as core from "@kindsmith/pulumi-types/v1.34/types/core/v1/input";
import * as pulumi from "@pulumi/pulumi";

const config = new pulumi.Config();
const image = config.get("image") ?? "registry.example.com/shop:1.0.0";
const host = config.get("host") ?? "shop.example.com";

const namespace = new Namespace("shop").metadata.name;

// Storage

const storageClass = new StorageClass("local", {
  provisioner: "kubernetes.io/no-provisioner",
  reclaimPolicy: "Retain",
  volumeBindingMode: "WaitForFirstConsumer",
});

const volume = new PersistentVolume("uploads", {
  spec: {
    accessModes: ["ReadWriteMany"],
    capacity: { storage: "20Gi" },
    nfs: { server: "files.example.com", path: "/exports/uploads" },
    storageClassName: "",
  },
});

const uploads = new PersistentVolumeClaim("uploads", {
  metadata: { namespace },
  spec: {
    accessModes: ["ReadWriteMany"],
    resources: { requests: { storage: "20Gi" } },
    storageClassName: "",
    volumeName: volume.metadata.name,
  },
});

// The database

const credentials = new Secret("database", {
  metadata: { namespace },
  stringData: { POSTGRES_PASSWORD: config.require("databasePassword") },
});

const databaseLabels = { app: "database" };

const databaseService = new Service("database", {
  // Its pods come later, so do not wait for them.
  metadata: { namespace, annotations: { "pulumi.com/skipAwait": "true" } },
  spec: { clusterIP: "None", selector: databaseLabels, ports: [{ port: 5432 }] },
});

const database = new StatefulSet("database", {
  metadata: { namespace },
  spec: {
    serviceName: databaseService.metadata.name,
    selector: { matchLabels: databaseLabels },
    template: {
      metadata: { labels: databaseLabels },
      spec: {
        containers: [
          {
            name: "postgres",
            image: "postgres:17",
            envFrom: [{ secretRef: { name: credentials.metadata.name } }],
            volumeMounts: [{ name: "data", mountPath: "/var/lib/postgresql/data" }],
          },
        ],
      },
    },
    volumeClaimTemplates: [
      {
        metadata: { name: "data" },
        spec: {
          accessModes: ["ReadWriteOnce"],
          resources: { requests: { storage: "10Gi" } },
          storageClassName: storageClass.metadata.name,
        },
      },
    ],
  },
});

// The shop

const settings = new ConfigMap("settings", {
  metadata: { namespace },
  data: {
    DATABASE_URL: pulumi.interpolate`postgres://${databaseService.metadata.name}:5432/postgres`,
  },
});

const shop: core.Container = {
  name: "shop",
  image,
  imagePullPolicy: "IfNotPresent",
  envFrom: [
    { configMapRef: { name: settings.metadata.name } },
    { secretRef: { name: credentials.metadata.name } },
  ],
  resources: { requests: { cpu: "250m", memory: "256Mi" }, limits: { memory: "512Mi" } },
};

const migration = new Job(
  "migrate",
  {
    metadata: { namespace },
    spec: {
      backoffLimit: 2,
      template: { spec: { restartPolicy: "Never", containers: [{ ...shop, args: ["migrate"] }] } },
    },
  },
  { dependsOn: database },
);

const labels = { app: "web" };

const web = new Deployment(
  "web",
  {
    metadata: { namespace },
    spec: {
      selector: { matchLabels: labels },
      strategy: { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: 0 } },
      template: {
        metadata: { labels },
        spec: {
          containers: [
            {
              ...shop,
              ports: [{ name: "http", containerPort: 8080, protocol: "TCP" }],
              readinessProbe: { httpGet: { path: "/ready", port: "http" } },
              volumeMounts: [{ name: "uploads", mountPath: "/uploads" }],
            },
          ],
          volumes: [
            { name: "uploads", persistentVolumeClaim: { claimName: uploads.metadata.name } },
          ],
        },
      },
    },
  },
  { dependsOn: migration },
);

new HorizontalPodAutoscaler("web", {
  metadata: { namespace },
  spec: {
    scaleTargetRef: { apiVersion: web.apiVersion, kind: web.kind, name: web.metadata.name },
    minReplicas: 2,
    maxReplicas: 10,
    metrics: [
      {
        type: "Resource",
        resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 70 } },
      },
    ],
  },
});

const service = new Service("web", {
  metadata: { namespace },
  spec: { selector: web.spec.selector.matchLabels, ports: [{ port: 80, targetPort: "http" }] },
});

const backend = { service: { name: service.metadata.name, port: { number: 80 } } };

const ingress = new Ingress("web", {
  metadata: { namespace },
  spec: { rules: [{ host, http: { paths: [{ path: "/", pathType: "Prefix", backend }] } }] },
});

// A change to an object that the cluster came with

new DeploymentPatch("coredns", {
  metadata: {
    name: "coredns",
    namespace: "kube-system",
    annotations: { "pulumi.com/patchForce": "true" },
  },
  spec: { replicas: 3 },
});

export const addresses = ingress.status.loadBalancer.ingress;
