// Crossplane's AWS provider: 2,364 kinds in 98 MB. Each run is long, so each is taken once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { bin, corpus, node, remove, root, work, write } from "../measure.mjs";

const S3 = "s3.aws.upbound.io";
const read = (path) => readFileSync(join(work, path), "utf8");
const kindsmith = (...args) => node([bin, ...args], { keepCache: true });

function configure(entry) {
  const packages = [{ name: "aws", sources: ["crds"], standalone: true, ...entry }];
  write("kindsmith.config.json", JSON.stringify({ version: 1, out: "packages", packages }));
}

const time = (...runs) => [runs.reduce((sum, { ms }) => sum + ms, 0) / 1000];
const memory = (limit, ...runs) => {
  const ours = [Math.max(...runs.map(({ megabytes }) => megabytes))];
  return { work: "Its peak memory", unit: "MB", ours, limit };
};

/** cdk8s takes one file. */
function importWithCdk8s() {
  const crds = readdirSync(join(work, "crds")).map((name) => read(`crds/${name}`));
  write("all.yaml", crds.join("\n---\n"));
  const cdk8s = join(root, "bench/node_modules/cdk8s-cli/bin/cdk8s");
  const flags = ["--language", "typescript", "--no-save", "--no-check-upgrade"];
  const run = node([cdk8s, "import", "all.yaml", "--output", "cdk8s", ...flags], {
    keepCache: true,
  });
  assert(read(`cdk8s/${S3}.ts`).includes("class Bucket "));
  return run;
}

function compile(withDecode) {
  const program = [
    `import { V1beta2Bucket } from "aws/${S3}/v1beta2";`,
    'import { V1beta1Role } from "aws/iam.aws.upbound.io/v1beta1";',
    'import { V1beta1Queue } from "aws/sqs.aws.upbound.io/v1beta1";',
    "console.log(new V1beta2Bucket(), new V1beta1Role(), new V1beta1Queue());",
    ...(withDecode ? ['import { decode } from "aws/codec";', "decode(V1beta2Bucket, {});"] : []),
  ];
  // Inside the package, its own name resolves.
  const file = write("packages/aws/models/program.mts", program.join("\n"));
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext"];
  const run = node([join(root, "node_modules/typescript/bin/tsc"), ...flags, file]);
  remove("packages/aws/models/program.mts");
  return run;
}

/** The packages' files, and those of all that they depend on. */
function installedBytes(...folders) {
  const seen = new Set(folders.map((folder) => join(work, folder)));
  let bytes = 0;
  for (const folder of seen) {
    for (const path of readdirSync(folder, { recursive: true })) {
      const stats = statSync(join(folder, path));
      if (stats.isFile()) bytes += stats.size;
    }
    const { dependencies = {} } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    for (const name of Object.keys(dependencies)) {
      if (name !== "aws") seen.add(join(root, "node_modules", name));
    }
  }
  return bytes;
}

export function* rows() {
  remove("");
  mkdirSync(join(work, "crds"), { recursive: true });
  execFileSync("tar", ["-xzf", join(corpus, "large/provider-aws-v2.6.0.tar.gz"), "-C", "crds"], {
    cwd: work,
  });
  write("package.json", JSON.stringify({ name: "apis", workspaces: ["packages/*/*"] }));
  write(".changeset/config.json", "{}");
  configure({});

  const fresh = kindsmith("generate");
  assert.match(fresh.stdout, /Read 2364 kinds/);
  const row = (title, runs, times) => ({
    work: title,
    unit: "s",
    ours: time(...runs),
    peer: "`generate` with no cache",
    theirs: time(fresh),
    times,
  });
  const first = row("Generate the provider's models, with no cache", [fresh], 16);
  yield { ...first, peer: "`cdk8s import`", theirs: time(importWithCdk8s()) };
  yield memory(500, fresh);

  const unchanged = kindsmith("generate");
  assert.match(unchanged.stdout, /is up to date/);
  yield row("`generate` when nothing changed", [unchanged], 5);

  const manifest = "packages/aws/models/package.json";
  write(manifest, read(manifest).replace('"0.0.0"', '"1.0.0"'));
  kindsmith("generate");
  const baseline = kindsmith("changeset", "--baseline");
  assert.match(baseline.stdout, /recorded 1\.0\.0/);
  yield row("The provider's first baseline", [baseline], 0.5);
  yield memory(1000, baseline);

  const check = kindsmith("changeset", "--check");
  assert.match(check.stdout, /unchanged/);
  yield row("`changeset --check` when nothing changed", [check], 5);

  const bucket = `crds/${S3}_buckets.yaml`;
  write(bucket, read(bucket).replace("description: Bucket is", "description: A Bucket is"));
  const afterEdit = [kindsmith("generate"), kindsmith("changeset")];
  assert.match(afterEdit[1].stdout, /needs a patch release/);
  yield row("`generate` and `changeset` after an edit to one CRD", afterEdit, 1);
  yield memory(600, ...afterEdit);

  yield {
    work: "`tsc` for three of its kinds and `decode`",
    unit: "s",
    ours: time(compile(true)),
    peer: "without `decode`",
    theirs: time(compile(false)),
    times: 0.9,
  };

  remove("packages");
  configure({ split: "group", groups: [S3] });
  kindsmith("generate");
  const bytes = installedBytes("packages/aws/models", `packages/aws-${S3}/models`);
  yield {
    work: "What a user of its S3 kinds installs",
    unit: "MB",
    ours: [bytes / 1e6],
    limit: 10,
  };
}
