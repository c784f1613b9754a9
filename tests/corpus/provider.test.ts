import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "@kindsmith/targets/generate/generate";
import { beforeAll, expect, test } from "vitest";
import { bytesUnder, filesUnder } from "../support/files.js";
import { corpus, describeWithCorpus, scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustKindsmith, mustRun } from "../support/run.js";

/** Enough of the provider for the command to use several threads, with its largest CRD. */
const GROUPS = ["s3", "ec2", "firehose", "sqs"].map((name) => `${name}.aws.*`);

describeWithCorpus("a part of Crossplane's AWS provider", () => {
  let cwd = "";
  const env = () => ({ ...process.env, KINDSMITH_CACHE: join(cwd, "cache") });
  beforeAll(async () => {
    cwd = scratch();
    mkdirSync(join(cwd, "crds"));
    const archive = join(corpus, "large/provider-aws-v2.6.0.tar.gz");
    await mustRun("tar", ["-xzf", archive, "-C", "crds", "--wildcards", ...GROUPS], { cwd });
  });

  test("threads write what one thread writes, in lines that can be reviewed", async () => {
    expect(bytesUnder(join(cwd, "crds"))).toBeGreaterThan(2 ** 23);
    await mustKindsmith(["generate", "crds", "--out", "out"], { cwd, env: env() });
    // Run from its sources, the generator has neither threads nor a cache.
    const alone = await generate({
      sources: [join(cwd, "crds")],
      out: join(cwd, "out"),
      check: true,
    });
    expect(alone.packages[0].changes).toEqual([]);
    const long = filesUnder(join(cwd, "out")).filter((file) =>
      readFileSync(file, "utf8")
        .split("\n")
        .some((line) => line.length > 20_000),
    );
    expect(long).toEqual([]);
  });

  test("a fault that a thread meets is told with its place", async () => {
    const sqs = readFileSync(join(cwd, "crds/sqs.aws.upbound.io_queues.yaml"), "utf8");
    const faulty = sqs.replaceAll("sqs.aws", "zzz.aws").replace("scope: Cluster", "scope: Moon");
    writeFiles(cwd, { "more/zzz.yaml": faulty });
    const run = await kindsmith(["generate", "crds", "more", "--out", "other"], {
      cwd,
      env: env(),
    });
    expect(run.status).toBe(2);
    expect(run.stderr).toMatch(/more\/zzz\.yaml:\d+:\d+: at spec\.scope: expected Namespaced/);
  });

  test("the packages of a user of S3 take under 7 MB, which leaves 3 for their dependencies", async () => {
    const packages = [
      { name: "aws", sources: ["crds"], split: "group", groups: ["s3.aws.upbound.io"] },
    ];
    writeFiles(cwd, {
      "kindsmith.config.json": JSON.stringify({ version: 1, out: "split", packages }),
    });
    await mustKindsmith(["generate"], { cwd, env: env() });
    expect(bytesUnder(join(cwd, "split"))).toBeLessThan(7e6);
  });
});
