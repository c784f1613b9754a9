import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { followGuide, installCommand } from "../support/guide.js";
import { scratch } from "../support/paths.js";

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
