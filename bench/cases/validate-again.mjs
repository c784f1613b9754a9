// Times `kindsmith validate` when the cache has most of its work. It needs kustomize on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { bin, corpus, node, remove, sample, work, write } from "../measure.mjs";

const OVERLAYS = 200;

const VPC = `apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata: { name: shop }
spec: { forProvider: { region: eu-west-1 } }
`;

/** @param {string[]} args @param {number} count */
function validate(args, count) {
  const { ms, stdout } = node([bin, "validate", ...args]);
  assert.match(stdout, new RegExp(`: ${count} valid`));
  return ms;
}

/** @param {number} index @param {string} suffix */
const writeOverlay = (index, suffix) =>
  write(`overlays/${index}/kustomization.yaml`, `resources: [../base]\nnameSuffix: -${suffix}\n`);

export function* rows() {
  const { KINDSMITH_CACHE } = process.env;
  process.env.KINDSMITH_CACHE = join(work, "validate-cache");

  const provider = dirname(write("validate-provider/.keep", ""));
  execFileSync("tar", ["-xzf", join(corpus, "large/provider-aws-v2.6.0.tar.gz"), "-C", provider]);
  write("vpc.yaml", VPC);
  yield {
    work: "`validate` one of the provider's objects, after the first time",
    unit: "ms",
    ...sample(5, { ours: () => validate(["vpc.yaml", "--crd", provider], 1) }),
    limit: 500,
  };

  write("overlays/base/kustomization.yaml", "resources: [map.yaml]\n");
  write("overlays/base/map.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: map }\n");
  for (let index = 0; index < OVERLAYS; index++) writeOverlay(index, `a${index}`);
  let edits = 0;
  yield {
    work: `\`validate\` ${OVERLAYS} overlays again, after an edit to one`,
    unit: "ms",
    ...sample(3, {
      theirs() {
        remove("validate-cache");
        return validate(["overlays"], OVERLAYS);
      },
      ours() {
        writeOverlay(0, `b${edits++}`);
        return validate(["overlays"], OVERLAYS);
      },
    }),
    peer: "the first time",
    times: 5,
  };

  if (KINDSMITH_CACHE === undefined) delete process.env.KINDSMITH_CACHE;
  else process.env.KINDSMITH_CACHE = KINDSMITH_CACHE;
}
