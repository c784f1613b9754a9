// The same small job, written for each library.

const labels = { app: "web" };
const container = { name: "web", image: "nginx:1.27", ports: [{ containerPort: 80 }] };
const fields = {
  metadata: { name: "web" },
  spec: {
    replicas: 2,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [container] } },
  },
};

export const FIELDS = JSON.stringify(fields);

/** What each program must leave in `json`. */
export const EXPECTED = { apiVersion: "apps/v1", kind: "Deployment", ...fields };

/** Each program's imports, as names by module, and its body. */
export const programs = {
  ours: (from = "@kindsmith/models/v1.34/apps/v1") => ({
    imports: { [from]: "V1Deployment" },
    body: `const object = new V1Deployment(${FIELDS}); const json = JSON.stringify(object);`,
  }),
  kubernetesModels: () => ({
    imports: { "kubernetes-models/apps/v1/Deployment": "Deployment" },
    body: `const object = new Deployment(${FIELDS}); const json = JSON.stringify(object);`,
  }),
  clientNode: () => ({
    imports: {
      "@kubernetes/client-node": "V1Deployment",
      "@kubernetes/client-node/dist/gen/models/ObjectSerializer.js": "ObjectSerializer",
    },
    body: `const object = Object.assign(new V1Deployment(), ${JSON.stringify(EXPECTED)});
      const json = JSON.stringify(ObjectSerializer.serialize(object, "V1Deployment", ""));`,
  }),
  oursValidating: () => ({
    imports: { ...programs.ours().imports, "@kindsmith/models/validate": "validate" },
    body: `${programs.ours().body} if (validate(V1Deployment, object).length > 0) throw new Error("invalid");`,
  }),
  kubernetesModelsValidating: () => ({
    imports: programs.kubernetesModels().imports,
    body: `${programs.kubernetesModels().body} object.validate();`,
  }),
};

/** A program as a TypeScript module that prints its result. */
export function asModule({ imports, body }) {
  const lines = Object.entries(imports).map(
    ([from, names]) => `import { ${names} } from "${from}";`,
  );
  return `${lines.join("\n")}\n${body}\nconsole.log(json);\n`;
}
