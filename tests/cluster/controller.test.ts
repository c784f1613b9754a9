import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { connect, controller, ownerReference } from "@kindsmith/models/client";
import * as k8s from "@kindsmith/models/v1.34";
import { expect, onTestFinished, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { scratch, writeFiles } from "../support/paths.js";
import { kubeconfigOf } from "../support/servers.js";
import { tcpProxy } from "./client/tcp-proxy.js";

const server = useApiServer("1.34");
const eventually = (read) => expect.poll(read, { timeout: 120_000 });

/** Any kind with a generation and a status would do. */
const Budget = k8s.V1PodDisruptionBudget;

async function setUp(namespace) {
  const admin = await connect({ kubeconfig: server.kubeconfig, fieldManager: "test" });
  await admin.resource(k8s.V1Namespace).create({ metadata: { name: namespace } });
  const budgets = admin.resource(Budget, { namespace });
  const put = (name, minAvailable) => budgets.apply({ metadata: { name }, spec: { minAvailable } });
  return { admin, budgets, put };
}

function start(client, options) {
  const stopper = new AbortController();
  const running = controller(client, Budget, { signal: stopper.signal, ...options });
  const stop = () => {
    stopper.abort();
    return running;
  };
  onTestFinished(stop);
  return stop;
}

/** A client behind a proxy of its own, which signs in with the token in a file. */
async function proxied(token, options) {
  const proxy = await tcpProxy(server);
  const cluster = { server: proxy.url, "certificate-authority": "ca" };
  const config = kubeconfigOf(cluster, { tokenFile: "token" });
  const folder = scratch({ config, ca: server.ca, token });
  const client = await connect({ kubeconfig: join(folder, "config"), ...options });
  return { proxy, client, rotate: (token) => writeFiles(folder, { token }) };
}

test("a controller keeps to its limits, tries again, follows what it owns and stops cleanly", async () => {
  const namespace = "one";
  const { admin, put } = await setUp(namespace);
  const maps = admin.resource(k8s.V1ConfigMap, { namespace });
  for (const name of ["failing", "owner", "repeating", "slow"]) await put(name, 1);
  const runs = { failing: 0, owner: 0, repeating: 0, slow: 0 };
  const [active, errors] = [[], []];
  let [most, finished] = [0, false];

  const stop = start(admin, {
    namespace,
    owns: [k8s.V1ConfigMap],
    concurrency: 2,
    onError: (error, key) => errors.push(`${key}: ${error.message}`),
    async reconcile(object, { event, signal }) {
      const { name } = object.metadata;
      const run = ++runs[name];
      expect(active).not.toContain(name);
      most = Math.max(most, active.push(name));
      try {
        await setTimeout(10);
        if (name === "failing" && run < 3) {
          await event({ type: "Warning", reason: "Failed", message: "not yet" });
          throw new Error("not yet");
        }
        if (name === "owner") {
          await maps.apply({ metadata: { name, ownerReferences: [ownerReference(object)] } });
        }
        if (name === "slow") {
          await setTimeout(600_000, 0, { signal }).catch(() => {});
          finished = !!(await maps.get("owner"));
        }
        return name === "repeating" && run < 3 ? { requeueAfter: 10 } : undefined;
      } finally {
        active.splice(active.indexOf(name), 1);
      }
    },
  });
  await eventually(() => runs).toMatchObject({ failing: 3, repeating: 3, slow: 1 });
  await put("slow", 2);
  await maps.waitFor("owner", () => true);
  await maps.delete("owner");
  await maps.waitFor("owner", () => true);
  await stop();

  expect({ most, finished, slow: runs.slow }).toEqual({ most: 2, finished: true, slow: 1 });
  expect(errors).toEqual(Array(2).fill("one/failing: not yet"));
  const { stdout } = await server.kubectl(["describe", "-n", namespace, "pdb/failing"]);
  expect(stdout).toMatch(/Warning +Failed .*x2.* poddisruptionbudget-controller +not yet/);
});

test("a controller that could never work rejects at once", async () => {
  const { admin } = await setUp("refused");
  const reconcile = () => {};
  const lease = "nowhere/a";
  await expect(controller(admin, Budget, { lease, reconcile })).rejects.toThrow(
    '"nowhere" not found',
  );
  const accounts = admin.resource(k8s.V1ServiceAccount, { namespace: "refused" });
  await accounts.create({ metadata: { name: "a" } });
  const { client } = await proxied((await accounts.createToken("a")).token);
  await expect(controller(client, Budget, { reconcile })).rejects.toThrow("cannot list");
});

test("a replica whose Lease is taken can write no more, and waits for its next turn", async () => {
  const namespace = "taken";
  const { admin, budgets, put } = await setUp(namespace);
  await put("a", 1);
  const outcomes = [];
  start(admin, {
    namespace,
    lease: { namespace, name: "a", duration: 3000 },
    onError() {},
    async reconcile(_, { signal }) {
      if (outcomes.push("started") > 1) return;
      await setTimeout(600_000, 0, { signal }).catch(() => {});
      await put("a", 2).catch((error) => outcomes.push(error.message));
    },
  });
  await eventually(() => outcomes).toEqual(["started"]);
  const spec = { holderIdentity: "another", leaseDurationSeconds: 1 };
  await admin.resource(k8s.V1Lease, { namespace }).patch("a", { spec });
  await eventually(() => outcomes).toEqual([
    "started",
    "this replica has lost the Lease a",
    "started",
  ]);
  expect((await budgets.get("a")).spec.minAvailable).toBe(1);
});

test("an informer notices a connection that died in silence", async () => {
  const { put } = await setUp("silent");
  const { client, proxy } = await proxied(server.token, { timeout: 2000, retries: 1000 });
  await put("a", 1);
  const errors = [];
  const onError = ({ code }) => errors.push(code);
  const informer = client.resource(Budget, { namespace: "silent" }).informer({ onError });
  onTestFinished(() => informer.stop());
  await informer.ready;
  await put("a", 2);
  await eventually(() => informer.get("a").spec.minAvailable).toBe(2);
  proxy.stall();
  proxy.resume();
  await put("a", 3);
  await eventually(() => informer.get("a").spec.minAvailable).toBe(3);
  expect(errors).toContain("ETIMEDOUT");
});

test("two replicas survive cuts, a stall, a rotated token and a restart, and never act together", async () => {
  const namespace = "two";
  const { admin, budgets, put } = await setUp(namespace);
  const metadata = { name: "operator" };
  const rule = (group, resources, verbs) => ({ apiGroups: [group], resources, verbs });
  await admin.applyAll(
    [
      new k8s.V1Role({
        metadata,
        rules: [
          rule("policy", ["poddisruptionbudgets"], ["list", "watch"]),
          rule("policy", ["poddisruptionbudgets/status"], ["patch"]),
          rule("coordination.k8s.io", ["leases"], ["get", "create", "update"]),
        ],
      }),
      new k8s.V1RoleBinding({
        metadata,
        roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: "operator" },
        subjects: [{ kind: "ServiceAccount", name: "operator", namespace }],
      }),
    ],
    { namespace },
  );
  // A new service account makes the tokens of the old one void.
  const accounts = admin.resource(k8s.V1ServiceAccount, { namespace });
  const newToken = async () => {
    await accounts.delete("operator", { ignoreNotFound: true });
    await accounts.create({ metadata });
    return (await accounts.createToken("operator")).token;
  };

  const acting = { a: 0, b: 0 };
  const overlaps = [];
  let beforeWrite = () => {};
  const token = await newToken();
  const replica = async (identity) => {
    const { client, ...controls } = await proxied(token, { fieldManager: "operator" });
    const stop = start(client, {
      namespace,
      lease: { namespace, name: "operator", identity, duration: 4000 },
      onError() {},
      // It passes no signal on, so only the loss of the Lease can end its stalled call in time.
      async reconcile({ metadata: { name, generation } }) {
        acting[identity]++;
        if (acting.a > 0 && acting.b > 0) overlaps.push(name);
        try {
          beforeWrite(identity);
          const status = { observedGeneration: generation };
          await client.resource(Budget, { namespace }).patchStatus(name, { status });
        } finally {
          acting[identity]--;
        }
      },
    });
    return { ...controls, stop };
  };
  const replicas = { a: await replica("a"), b: await replica("b") };
  const leases = admin.resource(k8s.V1Lease, { namespace });
  const holder = async () => (await leases.get("operator")).spec.holderIdentity;

  let round = 0;
  const editAll = () => {
    round++;
    return Promise.all(["v", "w", "x", "y", "z"].map((name) => put(name, round)));
  };
  const settle = () =>
    eventually(async () =>
      (await budgets.list()).items.map(({ status }) => status.observedGeneration),
    ).toEqual(Array(5).fill(round));
  await editAll();
  await settle();

  for (let cuts = 0; cuts < 3; cuts++) {
    await editAll();
    for (const { proxy } of Object.values(replicas)) proxy.cut();
  }
  await settle();

  let stalled: string;
  beforeWrite = (identity) => {
    stalled ??= identity;
    if (identity === stalled) replicas[stalled].proxy.stall();
  };
  await editAll();
  await settle();
  expect([await holder(), acting[stalled]]).toEqual([stalled === "a" ? "b" : "a", 0]);
  beforeWrite = () => {};
  replicas[stalled].proxy.resume();

  // The restart also empties the server's cache of tokens, which would accept the old one a while.
  const rotated = await newToken();
  for (const { rotate } of Object.values(replicas)) rotate(rotated);
  await editAll();
  await server.restart();
  await eventually(() => holder().catch(() => undefined)).toBeTruthy();
  await editAll();
  await settle();

  // Each must be able to go on alone.
  const first = await holder();
  await replicas[first].stop();
  expect(await holder()).not.toBe(first);
  await editAll();
  await settle();
  await replicas[first === "a" ? "b" : "a"].stop();
  expect([await holder(), overlaps]).toEqual(["", []]);
});
