// Times `kindsmith validate` beside kubeconform, which reads our own JSON Schemas from a folder, and
// kubectl-validate, which uses the schemas that it carries.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { writeManifests } from "../inputs.mjs";
import { bin, corpus, node, root, sample, work, write } from "../measure.mjs";

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec: { containers: [{ name: web, image: "nginx:1.27" }] }
`;

/** Gives the milliseconds that a program takes, once its output has shown that it did the work. */
const timed = (program, args, expected) => () => {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(program, args, {
    cwd: work,
    // With a kubeconfig that names no cluster, kubectl-validate asks none for its schemas.
    env: { ...process.env, KUBECONFIG: join(work, "kubeconfig") },
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const ms = performance.now() - start;
  assert.match(stdout + stderr, expected);
  return ms;
};

/** Builds the Go tool that the module in `bench/native/NAME` pins. */
function goTool(name, path) {
  const program = join(work, name);
  execFileSync("go", ["build", "-o", program, path], { cwd: join(root, "bench/native", name) });
  return program;
}

export function* rows() {
  write("kubeconfig", "");
  const gateway = join(corpus, "crds/gateway-api");
  const kubeconform = goTool("kubeconform", "github.com/yannh/kubeconform/cmd/kubeconform");
  const kubectlValidate = goTool("kubectl-validate", "sigs.k8s.io/kubectl-validate");
  const schemaOptions = ["--target", "json-schema", "--option", "kubeconform=1.34.0"];
  node([bin, "generate", "1.34", gateway, ...schemaOptions, "--out", "schemas"]);
  const schemas = "schemas/json-schema/kubeconform";
  const theirs = (path, count) =>
    timed(
      kubeconform,
      [
        ...["-strict", "-summary", "-kubernetes-version", "1.34.0", "-schema-location", schemas],
        ...[
          "-schema-location",
          `${schemas}/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json`,
        ],
        path,
      ],
      new RegExp(`Valid: ${count},`),
    );
  const withServerCode = (args, count) =>
    timed(kubectlValidate, args, new RegExp(`^(\\n.*OK.*\\n){${count}}$`));
  const ours = (args, count) =>
    timed(
      process.execPath,
      [bin, "validate", ...args, "--kubernetes", "1.34"],
      new RegExp(`\\b${count} valid`),
    );

  write("web.yaml", DEPLOYMENT);
  const one = sample(15, {
    ours: ours(["web.yaml"], 1),
    node: timed(process.execPath, ["-e", "0"], /^$/),
    kubeconform: theirs("web.yaml", 1),
    kubectlValidate: withServerCode(["web.yaml"], 1),
  });
  const single = { work: "`validate` one Deployment", unit: "ms", ours: one.ours };
  yield { ...single, peer: "`node -e 0`", theirs: one.node };
  yield { ...single, work: "The same", peer: "kubeconform", theirs: one.kubeconform };
  yield { ...single, work: "The same", peer: "kubectl-validate", theirs: one.kubectlValidate };

  writeManifests("built-in", "built-in", 10_000);
  yield {
    work: "`validate` 10,000 built-in manifests",
    unit: "ms",
    ...sample(5, { ours: ours(["built-in"], "10,?000"), theirs: theirs("built-in", 10_000) }),
    peer: "kubeconform",
    times: 1.2,
  };

  writeManifests("many", "built-in", 100_000);
  yield {
    work: "`validate` 100,000 built-in manifests",
    unit: "ms",
    ...sample(3, { ours: ours(["many"], "100,?000"), theirs: theirs("many", 100_000) }),
    peer: "kubeconform",
    times: 2,
  };

  const inGatewayApi = ({ apiVersion }) => apiVersion.startsWith("gateway.networking.k8s.io/");
  writeManifests("gateway", "custom", 3000, undefined, inGatewayApi);
  yield {
    work: "`validate` 3,000 Gateway API resources, with CEL",
    unit: "ms",
    ...sample(5, {
      ours: ours(["gateway", "--crd", gateway], "3,?000"),
      theirs: theirs("gateway", 3000),
    }),
    peer: "kubeconform, which runs no CEL",
  };

  // kubectl-validate would take minutes for the inputs above.
  writeManifests("fewer-built-in", "built-in", 1000);
  writeManifests("fewer-gateway", "custom", 100, undefined, inGatewayApi);
  yield {
    work: "`validate` 1,000 built-in manifests",
    unit: "ms",
    ...sample(3, {
      ours: ours(["fewer-built-in"], "1,?000"),
      theirs: withServerCode(["fewer-built-in"], 1000),
    }),
    peer: "kubectl-validate",
  };
  yield {
    work: "`validate` 100 Gateway API resources, with CEL",
    unit: "ms",
    ...sample(3, {
      ours: ours(["fewer-gateway", "--crd", gateway], 100),
      theirs: withServerCode(["fewer-gateway", "--local-crds", gateway], 100),
    }),
    peer: "kubectl-validate",
  };
}
