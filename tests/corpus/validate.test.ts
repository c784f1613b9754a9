import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agreementOn } from "../cluster/validate/agreement.js";
import { errorsOf, verdictOn } from "../support/crd-judge.js";
import { documentsAt } from "../support/files.js";
import { corpus, describeWithCorpus } from "../support/paths.js";
import { kindsmith } from "../support/run.js";

/** The minor of the server that gave the verdicts. */
const SERVER = "--kubernetes=1.34";
const crds = join(corpus, "crds");

async function resources(...args) {
  return JSON.parse((await kindsmith(["validate", ...args, "--format", "json"])).stdout).resources;
}

describeWithCorpus("kindsmith validate on the corpus", () => {
  test.each([
    ["built-in", []],
    ["custom", ["--crd", crds]],
  ])("agrees with the server's verdicts on the %s set", async (name, args) => {
    const lines = readFileSync(join(corpus, `verdicts/${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    const agreement = await agreementOn(
      lines.map((line) => JSON.parse(line)),
      [SERVER, ...args],
    );
    expect(agreement).toMatchObject({ falseAlarms: [], missed: [], notChecked: [] });
    expect(agreement.refused).toBeGreaterThan(1000);
  });

  test("refuses what Gateway API's authors expect a server to refuse", async () => {
    const results = await resources(
      join(corpus, "invalid"),
      SERVER,
      "--crd",
      join(crds, "gateway-api"),
    );
    expect(results.length).toBeGreaterThan(20);
    expect(results.filter(({ status }) => status !== "invalid")).toEqual([]);
  });

  test("accepts the CRDs themselves", async () => {
    const results = await resources(crds, SERVER);
    expect(results.length).toBeGreaterThan(100);
    expect(results.filter(({ status }) => status !== "valid")).toEqual([]);
  });

  test("agrees with the server's verdicts on OpenShift's updates", () => {
    const folder = join(corpus, "updates/openshift");
    const lines = readFileSync(join(folder, "verdicts.jsonl"), "utf8").trim().split("\n");
    const rows = lines.map((line) => JSON.parse(line));
    const files = new Set(rows.map(({ crdFile }) => crdFile));
    const crdIn = new Map([...files].map((file) => [file, documentsAt(join(folder, file))[0]]));
    const wrong = rows.filter(
      (row) => (verdictOn({ ...row, crd: crdIn.get(row.crdFile) }) === "accepted") !== row.accepted,
    );
    expect(wrong.map(({ id, message }) => `${id}: ${message}`)).toEqual([]);
    expect(rows.filter(({ accepted }) => !accepted).length).toBeGreaterThan(90);
    expect([...crdIn.values()].flatMap((object) => errorsOf({ object }))).toEqual([]);
  });

  test.each(["1.30", "1.34"])("decodes every field of every kind in %s", async (minor) => {
    const results = await resources(join(corpus, "roundtrip", minor), "--kubernetes", minor);
    const problems = results.flatMap((result) => result.problems);
    expect(problems.length).toBeGreaterThan(1000);
    expect(problems.filter(({ code }) => /unknown-field|wrong-type/.test(code))).toEqual([]);
  });
});
