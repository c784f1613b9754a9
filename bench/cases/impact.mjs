import assert from "node:assert/strict";
import { join } from "node:path";
import { bin, node, root, sample, write } from "../measure.mjs";

const FILES = 500;

const source = (index) => `import { V1Deployment } from "@kindsmith/models/v1.30/apps/v1";
import { containerOf, labels } from "./shared.js";

export const deployment = new V1Deployment({
  metadata: { name: "web-${index}", labels },
  spec: {
    replicas: ${index % 5},
    selector: { matchLabels: labels },
    template: {
      metadata: { labels: { ...labels, tier: "web" } },
      spec: {
        containers: [containerOf("web-${index}", ${8000 + index})],
        resourceClaims: [${index % 50 ? "" : '{ name: "gpu", source: { resourceClaimName: "gpu" } }'}],
      },
    },
  },
});
export const images = deployment.spec?.template.spec?.containers.map(({ image }) => image);
`;

export function* rows() {
  const compilerOptions = { strict: true, skipLibCheck: true, module: "nodenext", types: ["node"] };
  write("impact/tsconfig.json", JSON.stringify({ compilerOptions }));
  write(
    "impact/shared.ts",
    `export const labels = { app: "web" };
export const containerOf = (name: string, containerPort: number) => ({ name, image: name, ports: [{ containerPort }] });`,
  );
  for (let index = 0; index < FILES; index++) write(`impact/file-${index}.ts`, source(index));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { ours, theirs } = sample(5, {
    ours() {
      const { ms, stdout } = node([bin, "impact", "1.30", "1.37", "impact"], { statuses: [1] });
      assert(stdout.includes(`: ${FILES / 50} breaking`));
      return ms / 1000;
    },
    theirs: () => node([tsc, "--noEmit", "-p", "impact"]).ms / 1000,
  });
  const work = `\`impact 1.30 1.37\` on a project of ${FILES} files`;
  yield { work, unit: "s", ours, peer: "its `tsc --noEmit`", theirs, times: 1 / 2 };
}
