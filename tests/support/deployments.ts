// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables
// A valid Flux repository and a valid Argo CD one, with charts from a server on loopback.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveCharts } from "./chart-server.js";
import { sampleCrd } from "./crds.js";
import { deployment } from "./gitops.js";
import { scratch } from "./paths.js";
import { mustRun } from "./run.js";

const workload = deployment("{{ .Release.Name }}", "a")
  .replace("spec:\n", "spec:\n  replicas: {{ .Values.count }}\n")
  .replace("Always", "{{ .Values.pull }}");

export const chart = (folder, name) => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
  [`${folder}/values.yaml`]: "count: 1\npull: Always\n",
  [`${folder}/templates/web.yaml`]: workload,
});

/** Serves the chart `lamps`, which brings the CRD of Lamp. */
export async function serveLamps() {
  const crd = JSON.stringify(sampleCrd("Lamp", "acme.io"));
  const cwd = scratch({ ...chart("lamps", "lamps"), "lamps/crds/lamp.json": crd });
  const archives = {};
  const publish = async (version) => {
    await mustRun("helm", ["package", "lamps", `--version=${version}`], { cwd });
    archives[version] = readFileSync(join(cwd, `lamps-${version}.tgz`));
  };
  await publish("1.0.0");
  return { url: await serveCharts(archives), publish, withdraw: () => delete archives["1.0.0"] };
}

const object = (apiVersion, kind) => (name, rest) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}, namespace: default}\n${rest}\n`;
const kustomization = (name, path, rest = "") =>
  object("kustomize.toolkit.fluxcd.io/v1", "Kustomization")(
    name,
    `spec:\n  sourceRef: {kind: GitRepository, name: flux-system}\n  path: ${path}${rest}`,
  );
const release = object("helm.toolkit.fluxcd.io/v2", "HelmRelease");
const source = (kind) => object("source.toolkit.fluxcd.io/v1", kind);
const application = (name, rest) =>
  object("argoproj.io/v1alpha1", "Application")(
    name,
    `spec:\n  destination: {namespace: default}\n${rest}`,
  );

const LAMP = `{{- if .Capabilities.APIVersions.Has "acme.io/v1/Lamp" }}
apiVersion: acme.io/v1
kind: Lamp
metadata:
  name: {{ .Release.Name }}
spec:
  size: 1
{{- end }}
`;

export const fluxRepository = (url) => ({
  "clusters/prod/sync.yaml": kustomization("root", "./clusters/prod"),
  "clusters/prod/settings.yaml": object("v1", "ConfigMap")("settings", 'data: {COUNT: "2"}'),
  "clusters/prod/releases.yaml": kustomization("releases", "./releases"),
  "clusters/prod/apps.yaml": kustomization(
    "apps",
    "./apps",
    `
  targetNamespace: default
  components: [../components/slow]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: settings}]
  patches:
    - target: {kind: Deployment}
      patch: |
        - {op: add, path: /spec/paused, value: true}`,
  ),
  "components/slow/kustomization.yaml":
    "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: slow.yaml}]\n",
  "components/slow/slow.yaml":
    "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec:\n  minReadySeconds: 9\n",
  "apps/web.yaml": deployment("web").replace("spec:\n", "spec:\n  replicas: ${COUNT}\n"),
  "apps/access.yaml": `apiVersion: v1
kind: ServiceAccount
metadata: {name: web}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: web}]
`,
  "releases/sources.yaml": [
    source("HelmRepository")("charts", `spec: {url: "${url}"}`),
    source("OCIRepository")(
      "lamps",
      `spec: {url: "${url.replace("http", "oci")}/lamps", ref: {tag: 1.0.0}, insecure: true}`,
    ),
  ].join("---\n"),
  "releases/values.yaml": object("v1", "Secret")(
    "values",
    "stringData: {values.yaml: 'pull: Never'}",
  ),
  "releases/indexed.yaml": release(
    "indexed",
    `spec:
  chart: {spec: {chart: lamps, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}
  values:
    count: 3`,
  ),
  "releases/registered.yaml": release(
    "registered",
    `spec:
  chartRef: {kind: OCIRepository, name: lamps}
  valuesFrom: [{kind: Secret, name: values}]
  postRenderers:
    - kustomize:
        patches:
          - target: {kind: Deployment}
            patch: '[{"op": "add", "path": "/spec/revisionHistoryLimit", "value": 4}]'`,
  ),
  "releases/local.yaml": release(
    "local",
    "spec:\n  chart: {spec: {chart: ./shop, sourceRef: {kind: GitRepository, name: flux-system}}}",
  ),
  ...chart("shop", "shop"),
  "shop/templates/lamp.yaml": LAMP,
});

export const argoRepository = (url) => {
  const here = "repoURL: https://git.example.com/acme/platform.git";
  return {
    "root.yaml": application("root", `  source: {${here}, path: applications}`),
    "applications/indexed.yaml": application(
      "indexed",
      `  sources:
    - {repoURL: "${url}", chart: lamps, targetRevision: 1.0.0, helm: {valueFiles: [$own/values/indexed.yaml]}}
    - {${here}, ref: own}`,
    ),
    "values/indexed.yaml": "pull: Never\ncount: 3\n",
    "applications/registered.yaml": application(
      "registered",
      `  source:
    repoURL: ${url.replace("http://", "")}
    chart: lamps
    targetRevision: 1.0.0
    helm:
      values: |
        pull: Never
        count: 4`,
    ),
    "applications/local.yaml": application(
      "local",
      `  source: {${here}, path: shop, helm: {parameters: [{name: count, value: "5"}]}}`,
    ),
    "applications/web.yaml": application(
      "web",
      `  source:\n    ${here}\n    path: web\n    kustomize:\n      namePrefix: prod-`,
    ),
    "web/kustomization.yaml": "resources: [web.yaml]\n",
    "web/web.yaml": deployment("web"),
    ...chart("shop", "shop"),
    "shop/templates/lamp.yaml": LAMP,
  };
};

/** Edits that each put one fault in those repositories, and where it is reported. */
// biome-ignore format: one case a line
export const FAULTS = {
  flux: [
    ["clusters/prod/settings.yaml", '"2"', "many", "apps/web.yaml:6 wrong-type"],
    ["clusters/prod/apps.yaml", "paused", "pausd", "clusters/prod/apps.yaml:14 unknown-field"],
    ["components/slow/slow.yaml", "Seconds", "Second", "components/slow/slow.yaml:5 unknown-field"],
    ["releases/indexed.yaml", "count: 3", "count: three", "releases/indexed.yaml:7 wrong-type"],
    ["releases/values.yaml", "Never", "hunter2", "releases/values.yaml:1 invalid"],
    ["releases/registered.yaml", '"value": 4', '"value": -4', "releases/registered.yaml:1 invalid"],
    ["shop/templates/lamp.yaml", "size", "sise", "shop/templates/lamp.yaml:7 unknown-field"],
  ],
  argo: [
    ["values/indexed.yaml", "count: 3", "count: -3", "values/indexed.yaml:2 invalid"],
    ["applications/registered.yaml", "Never", "Seldom", "applications/registered.yaml:12 invalid"],
    ["applications/local.yaml", '"5"', '"-5"', "shop/templates/web.yaml:6 invalid"],
    ["applications/web.yaml", "prod-", "Prod-", "applications/web.yaml:10 invalid"],
  ],
};
