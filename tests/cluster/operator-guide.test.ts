import { spawn } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { openGuide } from "../support/guide.js";

const server = useApiServer("1.34");
const DEPLOYMENT = "/apis/apps/v1/namespaces/default/deployments/shop";
const deployment = async () => (await server.request("GET", DEPLOYMENT)).json;
const eventually = (read) => expect.poll(read, { timeout: 120_000 });

test("the operator of the guide runs a Website, and makes its Deployment again", async () => {
  const { folder: cwd, commands, run } = openGuide("docs/guides/write-an-operator.md");
  const follow = async (command) => {
    const [program, ...args] = command.replaceAll("'", "").split(" ");
    if (program === "kubectl") return server.kubectl(args, { cwd });
    if (program !== "node") return run(command);
    const env = { ...process.env, KUBECONFIG: server.kubeconfig };
    const operator = spawn(process.execPath, args, { cwd, env, stdio: "inherit" });
    onTestFinished(() => operator.kill());
  };
  for (const command of commands.slice(0, -1)) await follow(command);

  await eventually(deployment).toMatchObject({
    metadata: { ownerReferences: [{ kind: "Website", name: "shop" }] },
    spec: { template: { spec: { containers: [{ image: "nginx:1.27" }] } } },
  });
  // This server has no controllers, so nothing else would make the Deployment ready.
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1 };
  await server.request("PATCH", `${DEPLOYMENT}/status`, { status }, "application/merge-patch+json");
  expect((await follow(commands.at(-1))).stdout).toContain("condition met");

  await server.kubectl(["patch", "website/shop", "--type=merge", '-p={"spec":{"image":"caddy"}}']);
  await server.kubectl(["wait", "website/shop", "--for=jsonpath={.status.ready}=false"]);

  const { uid } = (await deployment()).metadata;
  await server.request("DELETE", DEPLOYMENT);
  await eventually(async () => (await deployment()).metadata.uid ?? uid).not.toBe(uid);
});
