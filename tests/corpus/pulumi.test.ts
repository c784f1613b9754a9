import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadApi, moduleOf } from "@kindsmith/codegen";
import { expect, test } from "vitest";
import { corpus, describeWithCorpus, writeFiles } from "../support/paths.js";
import { generatePulumi, programOf, pulumi, record } from "../support/pulumi.js";
import { typeErrors } from "../support/run.js";

/** The example resources that a real server accepts, without the fields that it would ignore. */
function examples() {
  const lines = readFileSync(join(corpus, "verdicts/custom.jsonl"), "utf8").trim().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter(({ edit, accepted }) => edit === "none" && accepted)
    .map(({ object: { status, metadata, ...object } }) => {
      const { creationTimestamp, ...rest } = metadata;
      return { ...object, metadata: rest };
    });
}

describeWithCorpus("the pulumi target", () => {
  test("all CRDs load and compile, and each example is typed and sent whole", async () => {
    const crds = join(corpus, "crds");
    const { folder, load } = await generatePulumi([crds]);
    const kinds = (await loadApi([crds], {})).kinds.filter((kind) => kind.resource);
    expect(new Set(kinds.map(({ group, kind }) => `${kind}.${group}`)).size).toBe(122);
    for (const each of kinds) {
      const module = load(moduleOf(each));
      const token = `kubernetes:${moduleOf(each)}:${each.kind}`;
      expect([module[each.kind], module[`${each.kind}Patch`]].map((c) => c.__pulumiType)).toEqual([
        token,
        `${token}Patch`,
      ]);
    }

    const modules = new Set(kinds.map(moduleOf));
    const objects = examples().filter(({ apiVersion }) => modules.has(apiVersion));
    expect(objects.length).toBeGreaterThan(100);
    const requests = await record(pulumi, () => {
      for (const [i, each] of objects.entries())
        new (load(each.apiVersion)[each.kind])(`${i}`, each);
    });
    expect(requests.sort((a, b) => a.name - b.name).map(({ inputs }) => inputs)).toEqual(objects);

    writeFiles(folder, { "all.ts": `export * from "@acme/apis";\n${programOf(objects)}` });
    expect(await typeErrors(folder, ["all.ts"])).toBe("");
  });

  test("a newer release's plain OpenAPI document gives its new kinds", async () => {
    const { folder, load } = await generatePulumi([join(corpus, "upstream/1.36/swagger.json")]);
    const { PodGroupPatch } = load("scheduling.k8s.io/v1alpha2");
    const [{ type }] = await record(pulumi, () => new PodGroupPatch("a"));
    expect(type).toBe("kubernetes:scheduling.k8s.io/v1alpha2:PodGroupPatch");
    expect(await typeErrors(folder, ["dist/index.d.ts"])).toBe("");
  });
});
