import { readdirSync } from "node:fs";
import { join } from "node:path";
import { changeNotes, diffApis, loadApi } from "@kindsmith/codegen";
import { notesAsText } from "@kindsmith/release/diff/index";
import { expect, test } from "vitest";
import { corpus, describeWithCorpus } from "../support/paths.js";

const load = (...path) => loadApi([join(corpus, ...path)]);
const between = async (project, old, next) =>
  diffApis(await load("history", project, old), await load("history", project, next));
const find = ({ changes }, type, path) => changes.filter((c) => c.type === type && c.path === path);

describeWithCorpus("the diff of real projects", () => {
  test("Flux's promotions read as one each, with what to mend", async () => {
    const diff = await between("flux-source-controller", "v1.2.0", "v1.8.0");
    const promoted = diff.changes.filter(({ change }) => change === "kind-promoted");
    expect(promoted.map(({ type }) => type)).toEqual([
      "Bucket",
      "HelmChart",
      "HelmRepository",
      "OCIRepository",
    ]);
    expect(promoted[0].details[0]).toBe("`spec.accessFrom`: Removed.");
    expect(find(diff, "GitRepository", "spec")).toContainEqual(
      expect.objectContaining({ change: "rule-added", breaking: false }),
    );
  });

  test("Gateway API's twin versions share their notes", async () => {
    const diff = await between("gateway-api", "v1.0.0", "v1.2.1");
    expect(find(diff, "HTTPRoute", "spec.rules[].timeouts")).toHaveLength(2);
    const text = notesAsText(changeNotes(diff));
    expect(text.match(/`spec\.rules\[\]\.timeouts`/g)).toHaveLength(1);
    expect(text).toContain("Removed; use `gateway.networking.k8s.io/v1beta1`.");
  });

  test("Gateway API's looser rules and patterns break no one", async () => {
    const { changes } = await between("gateway-api", "v1.0.0", "v1.6.1");
    const conditions = changes.filter(({ change }) =>
      /^(rule|pattern)-(added|changed)/.test(change),
    );
    expect(conditions.filter(({ breaking }) => !breaking).length).toBeGreaterThan(10);
    expect(conditions.filter(({ breaking, example }) => breaking && !example)).toEqual([]);
  });

  test("each project's CRDs equal themselves in the opposite order", async () => {
    for (const project of readdirSync(join(corpus, "crds"))) {
      const folder = join(corpus, "crds", project);
      const files = readdirSync(folder).map((file) => join(folder, file));
      const diff = diffApis(await loadApi(files), await loadApi(files.toReversed()));
      expect(diff.changes, project).toEqual([]);
    }
  });

  test("a newer upstream document, which has no enums, loses none", async () => {
    const diff = diffApis(await loadApi(["1.34"]), await load("upstream/1.36/swagger.json"));
    expect(diff.caveats).toHaveLength(1);
    expect(JSON.stringify(diff)).not.toContain("No longer limited to");
    expect(diff.changes.filter(({ change }) => change === "unclassified")).toEqual([]);
  });
});
