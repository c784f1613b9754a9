import { readFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { readObjects } from "@kindsmith/manifests/library";
import { expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { followGuide, installCommand } from "../support/guide.js";
import { impact } from "../support/impact.js";
import { root, scratch } from "../support/paths.js";

const server = useApiServer("1.30");

test("the guide to upgrading a cluster works command by command", async () => {
  const { stdout: context } = await server.kubectl(["config", "current-context"]);
  await server.kubectl(["config", "rename-context", context.trim(), "production"]);
  const flowSchemas = "/apis/flowcontrol.apiserver.k8s.io/v1beta3/flowschemas";
  await server.request("POST", `${flowSchemas}?fieldManager=deployer`, {
    metadata: { name: "shop" },
    spec: { priorityLevelConfiguration: { name: "global-default" } },
  });
  const cwd = scratch();
  installCommand(cwd);
  const state = dirname(server.kubeconfig);
  const env = {
    ...process.env,
    KUBECONFIG: server.kubeconfig,
    KUBECACHEDIR: state,
    PATH: state + delimiter + process.env.PATH,
  };
  expect(await followGuide("docs/guides/upgrade-a-cluster.md", { cwd, env })).toBe(3);
  expect(readFileSync(join(cwd, "manifests/batch.yaml"), "utf8")).toContain("k8s.io/v1\n");
});

test("impact finds the stored objects that new CRDs refuse, on every page", async () => {
  const [old, next] = ["old", "new"].map((name) =>
    join(root, `tests/fixtures/impact/${name}.yaml`),
  );
  await server.addCrds(readObjects([old]));
  const path = "/apis/shop.test/v1/namespaces/default/ovens";
  const specs = { a: { heat: 251 }, z: { grill: true } };
  for (let heat = 0; heat <= 250; heat++) specs[`fine-${heat}`] = { heat };
  for (const [name, spec] of Object.entries(specs)) {
    const oven = { apiVersion: "shop.test/v1", kind: "Oven", metadata: { name }, spec };
    expect((await server.request("POST", path, oven)).status).toBe(201);
  }
  const report = await impact(scratch(), [old, next, "--kubeconfig", server.kubeconfig]);
  expect(report.findings.map(({ file, verdict, path }) => [basename(file), verdict, path])).toEqual(
    [
      ["a", "breaks", "spec.heat"],
      ["z", "breaks", "spec.grill"],
    ],
  );
  expect([report.status, report.checked.storedObjects]).toEqual([1, 253]);

  const cwd = scratch({ "v2.yaml": readFileSync(old, "utf8").replace("name: v1", "name: v2") });
  const { findings } = await impact(cwd, [old, "v2.yaml", "--kubeconfig", server.kubeconfig]);
  expect(findings.filter(({ path }) => path === "status.storedVersions")).toHaveLength(1);
  const crd = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/ovens.shop.test?dryRun=All";
  const { spec } = readObjects([join(cwd, "v2.yaml")])[0];
  const { text } = await server.request("PATCH", crd, { spec }, "application/merge-patch+json");
  expect(text).toContain("status.storedVersions[0]: Invalid value");
});
