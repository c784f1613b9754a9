import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { bin, corpus, node, root, sample, work, write } from "../measure.mjs";

const STEPS = [
  { work: "Python: import, and validate a first Certificate", times: 2 },
  { work: "Python: validate 5,000 Certificates", times: 1 },
  { work: "Python: write them back" },
];

export function* rows() {
  write("pydantic/.keep", "");
  const crds = join(corpus, "crds/cert-manager");
  node([bin, "generate", crds, "--target", "pydantic", "--name", "ours", "--out", "pydantic"]);
  const python = pythonWith("bench");
  // The round that is thrown away compiles both to bytecode, as installing would.
  const env = { PYTHONPATH: join(work, "pydantic/pydantic/dist") };
  const timer = (module) => () =>
    JSON.parse(execFileSync(python, [join(root, "bench/pydantic-sample.py"), module], { env }));
  const { ours, theirs } = sample(11, {
    ours: timer("ours.cert_manager_io.v1"),
    theirs: timer("cloudcoil.models.cert_manager.v1"),
  });
  for (const [index, step] of STEPS.entries()) {
    const of = (samples) => samples.map((each) => each[index]);
    yield { ...step, unit: "ms of CPU", ours: of(ours), peer: "cloudcoil", theirs: of(theirs) };
  }
}
