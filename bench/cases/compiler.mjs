import { join } from "node:path";
import { node, root, sample, write } from "../measure.mjs";
import { asModule, FIELDS, programs } from "../programs.mjs";

const FLAGS =
  "--strict --noEmit --skipLibCheck --target es2022 --module nodenext --types node --extendedDiagnostics";
const PULUMI = 'import * as pulumi from "@pulumi/pulumi";\nexport const base = pulumi.output(1);\n';
const resource = (imports, name = "Deployment") =>
  `${PULUMI}import ${imports};\nexport const name = new ${name}("web", ${FIELDS}).metadata.name;`;

const SOURCES = {
  empty: 'console.log("");',
  ours: asModule(programs.ours()),
  models: asModule(programs.kubernetesModels()),
  client: asModule(programs.clientNode()),
  pulumi: PULUMI,
  oursPulumi: resource('{ Deployment } from "@kindsmith/pulumi-types/v1.34/apps/v1"'),
  official: resource('* as k8s from "@pulumi/kubernetes"', "k8s.apps.v1.Deployment"),
  officialFile: resource('{ Deployment } from "@pulumi/kubernetes/apps/v1/deployment.js"'),
};

export function* rows() {
  const lines = {};
  const compile = (name, source) => () => {
    const tsc = join(root, "node_modules/typescript/bin/tsc");
    const { ms, stdout } = node([tsc, ...FLAGS.split(" "), write(`${name}.mts`, source)]);
    lines[name] = Number(/Lines of Definitions: +(\d+)/.exec(stdout)[1]);
    return ms;
  };
  const ms = sample(
    21,
    Object.fromEntries(
      Object.entries(SOURCES).map(([name, source]) => [name, compile(name, source)]),
    ),
  );
  // Runs of one round are close in time, so most of the machine's drift cancels.
  const added = (name, base) => ms[name].map((value, round) => value - ms[base][round]);
  const ours = added("ours", "empty");
  const time = { unit: "ms", work: "`tsc` time added by one Deployment" };
  yield { ...time, ours, peer: "kubernetes-models", theirs: added("models", "empty") };
  yield { ...time, work: "The same", ours, peer: "client-node", theirs: added("client", "empty") };
  const rivals = [
    ["official", { peer: "@pulumi/kubernetes" }],
    ["officialFile", { peer: "only its `apps/v1/deployment.js`" }],
  ];
  for (const [name, rival] of rivals) {
    yield {
      ...time,
      ...rival,
      work: "The same in Pulumi, on top of `@pulumi/pulumi`",
      ours: added("oursPulumi", "pulumi"),
      theirs: added(name, "pulumi"),
    };
  }
  for (const [name, rival] of rivals) {
    yield {
      ...rival,
      work: "Declarations that it adds",
      unit: "lines",
      ours: [lines.oursPulumi - lines.pulumi],
      theirs: [lines[name] - lines.pulumi],
    };
  }
}
