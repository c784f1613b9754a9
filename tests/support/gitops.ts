// A valid repository with a chart, overlays, a SOPS Secret, variables and other tools' files.
export const deployment = (name, app = name) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector:
    matchLabels:
      app: ${app}
  template:
    metadata:
      labels:
        app: ${app}
    spec:
      containers:
        - name: main
          image: nginx
          imagePullPolicy: Always
`;

export const GITOPS = {
  "package.json": '{"name":"platform"}',
  "tsconfig.json": "{\n  // A comment.\n}",
  "kind.yaml": "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n",
  "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "chart/values.yaml": "port: 80\n",
  "chart/templates/service.yaml": `{{- if .Values.port }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  ports:
    - name: metrics
      port: 9090
    - name: http
      port: {{ .Values.port }}
{{- end }}
`,
  "apps/base/kustomization.yaml": "resources: [web.yaml]\n",
  "apps/base/web.yaml": deployment("web"),
  "apps/staging/kustomization.yaml": `resources: [../base]
patches:
  - target: {kind: Deployment}
    patch: |
      - op: add
        path: /spec/minReadySeconds
        value: 5
`,
  "apps/prod/kustomization.yaml": `namePrefix: prod-
resources: [../base, secret.yaml, ingress.yaml]
patches: [{path: sidecar.yaml}]
configMapGenerator: [{name: settings, files: [settings.yaml]}]
`,
  "apps/prod/settings.yaml": "colour: !custom [\n",
  "apps/prod/sidecar.yaml": `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: \${COUNT:=2}
  template:
    spec:
      containers:
        - name: proxy
          image: envoy
          ports:
            - containerPort: 8080
`,
  "apps/prod/secret.yaml": `apiVersion: v1
kind: Secret
metadata:
  name: mail
data:
  word: ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]
immutable: true
sops:
  version: 3.9.0
`,
  "apps/prod/ingress.yaml": `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
spec:
  defaultBackend: {service: {name: shop, port: {number: 80}}}
  rules:
    - host: shop.\${ZONE}
    - host: admin.\${PRIVATE_ZONE}
`,
  "kindsmith.config.json": JSON.stringify({
    version: 1,
    validate: { render: true, variables: { ZONE: "example.com" } },
  }),
};

/** The repository with edits, each of which is a file, a text in it and its replacement. */
export const edited = (...edits) => withEdits(GITOPS, edits);

export function withEdits(original, edits) {
  const files = { ...original };
  for (const [file, from, to] of edits) {
    if (!files[file].includes(from)) throw new Error(`${file} has no ${from}`);
    files[file] = files[file].replaceAll(from, () => to);
  }
  return files;
}

/** The findings of a JSON report, each as `file:line code`, in order and once. */
export function placesIn(stdout) {
  const places = JSON.parse(stdout).resources.flatMap((resource) =>
    resource.problems.map(({ file = resource.file, line, code }) => `${file}:${line} ${code}`),
  );
  return [...new Set(places)].sort();
}
