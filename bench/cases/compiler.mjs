import { join } from "node:path";
import { median, node, root, sample, write } from "../measure.mjs";
import { asModule, FIELDS, programs } from "../programs.mjs";

const FLAGS =
  "--strict --noEmit --skipLibCheck --target es2022 --module nodenext --types node --extendedDiagnostics";
const PULUMI = 'import * as pulumi from "@pulumi/pulumi";\nexport const base = pulumi.output(1);\n';
const resource = (from) =>
  `${PULUMI}import { Deployment } from "${from}";\nexport const name = new Deployment("web", ${FIELDS}).metadata.name;`;

const SOURCES = {
  empty: 'console.log("");',
  ours: asModule(programs.ours()),
  models: asModule(programs.kubernetesModels()),
  client: asModule(programs.clientNode()),
  pulumi: PULUMI,
  oursPulumi: resource("@kindsmith/pulumi-types/v1.34/apps/v1"),
  official: resource("@pulumi/kubernetes/apps/v1/deployment.js"),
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
    11,
    Object.fromEntries(
      Object.entries(SOURCES).map(([name, source]) => [name, compile(name, source)]),
    ),
  );
  const added = (name, base) => ms[name].map((value) => value - median(ms[base]));
  const ours = added("ours", "empty");
  const time = { unit: "ms", work: "`tsc` time added by one Deployment" };
  yield { ...time, ours, peer: "kubernetes-models", theirs: added("models", "empty"), times: 1 };
  yield { ...time, work: "The same", ours, peer: "client-node", theirs: added("client", "empty") };
  const official = { peer: "@pulumi/kubernetes", times: 5 };
  yield {
    ...time,
    ...official,
    work: "The same in Pulumi, on top of `@pulumi/pulumi`",
    ours: added("oursPulumi", "pulumi"),
    theirs: added("official", "pulumi"),
  };
  yield {
    ...official,
    work: "Declarations that it adds",
    unit: "lines",
    ours: [lines.oursPulumi - lines.pulumi],
    theirs: [lines.official - lines.pulumi],
  };
}
