import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { decode, encode } from "@kindsmith/models";
import {
  ApiError,
  addFinalizer,
  createClient,
  findCondition,
  formatSelector,
  isAlreadyExists,
  isConflict,
  isNotFound,
  isOwnedBy,
  matchesSelector,
  removeFinalizer,
  setCondition,
  connect as signIn,
} from "@kindsmith/models/client";
import * as k8s from "@kindsmith/models/v1.34";
import { parseYaml } from "@kindsmith/models/yaml";
import { model } from "@kindsmith/runtime/v1";
import { CoreV1Api, Exec, KubeConfig } from "@kubernetes/client-node";
import { CoreV1Api as CoreV1Api2, KubeConfig as KubeConfig2 } from "client-node-2";
import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { sampleCrd } from "../support/crds.js";
import { root, scratch } from "../support/paths.js";
import { generateTarget, tool } from "../support/run.js";
import { kubeconfigOf, listen } from "../support/servers.js";
import { faultyProxy } from "./client/faulty-proxy.js";

const server = useApiServer("1.34");
const eventually = (read) => expect.poll(read, { timeout: 120_000 });
const failureOf = (promise) => promise.then(expect.unreachable, (error) => error);

function connect(options = {}, Config = KubeConfig) {
  const config = new Config();
  config.loadFromFile(server.kubeconfig);
  return createClient(config, { fieldManager: "test", ...options });
}

async function newNamespace() {
  const namespaces = connect().resource(k8s.V1Namespace);
  return (await namespaces.create({ metadata: { generateName: "test-" } })).metadata.name;
}

const labels = { app: "web" };
const deployment = (name) => ({
  metadata: { name },
  spec: {
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers: [{ name: "web", image: "web" }] } },
  },
});

describe.each([
  ["1.4", KubeConfig],
  ["2", KubeConfig2],
])("with the KubeConfig of client-node %s", (_, Config) => {
  test("a Deployment goes through every call", async () => {
    const namespace = await newNamespace();
    const deployments = connect({}, Config).resource(k8s.V1Deployment, { namespace });
    const events = deployments.watch();

    await deployments.create(deployment("web"), { dryRun: true });
    expect(await deployments.find("web")).toBeUndefined();
    const created = await deployments.create(deployment("web"));
    expect(created).toBeInstanceOf(k8s.V1Deployment);
    expect(created.metadata.creationTimestamp).toBeInstanceOf(Date);
    const first = (await events.next()).value;
    expect(first.type).toBe("ADDED");
    expect(encode(first.object)).toEqual(encode(created));

    const scaled = { metadata: { name: "web" }, spec: { replicas: 3 } };
    expect(isConflict(await failureOf(deployments.apply(scaled)))).toBe(true);
    expect((await deployments.apply(scaled, { force: true })).spec.replicas).toBe(3);
    expect((await events.next()).value).toMatchObject({
      type: "MODIFIED",
      object: { spec: { replicas: 3 } },
      previous: { spec: { replicas: 1 } },
    });
    await events.return();

    await deployments.patch("web", { metadata: { labels: { a: "1", b: "2" } } });
    await deployments.patch("web", { metadata: { labels: { a: null } } });
    await deployments.patch("web", [{ op: "add", path: "/metadata/labels/c", value: "3" }]);
    const containers = [{ name: "side", image: "side", resources: { limits: { cpu: 1 } } }];
    const patched = await deployments.strategicPatch("web", {
      spec: { template: { spec: { containers } } },
    });
    expect(patched.metadata.labels).toEqual({ b: "2", c: "3" });
    expect(patched.spec.template.spec.containers.map(({ name }) => name)).toEqual(["side", "web"]);

    expect((await deployments.scale("web", 0)).spec.replicas).toBe(0);
    expect((await deployments.getScale("web")).status).toEqual({
      replicas: 0,
      selector: "app=web",
    });
    await deployments.applyStatus({ metadata: { name: "web" }, status: { replicas: 2 } });
    await deployments.patchStatus("web", { status: { readyReplicas: 1 } });
    // A Deployment's conditions have no observedGeneration, and strict validation would refuse one.
    const { status } = await deployments.updateStatus("web", (web) =>
      setCondition(web, { type: "Available", status: "True" }),
    );
    expect(status).toMatchObject({
      replicas: 2,
      readyReplicas: 1,
      conditions: [{ status: "True" }],
    });

    expect(isConflict(await failureOf(deployments.replace(created)))).toBe(true);
    const taken = await failureOf(deployments.create(deployment("web")));
    expect([isAlreadyExists(taken), isConflict(taken)]).toEqual([true, false]);
    const preconditions = { uid: "another" };
    expect(isConflict(await failureOf(deployments.delete("web", { preconditions })))).toBe(true);
    await deployments.delete("web", { dryRun: true });
    await deployments.delete("web");
    const missing = await failureOf(deployments.get("web"));
    expect(missing).toBeInstanceOf(ApiError);
    expect([isNotFound(missing), missing.status.details.name]).toEqual([true, "web"]);
    expect(await deployments.delete("web", { ignoreNotFound: true })).toBeUndefined();
  });
});

test("nothing is lost either way, and a field that the server would drop is refused", async () => {
  const [client, namespace] = [connect(), await newNamespace()];
  const ingress = [{ from: [{ ipBlock: { cidr: "10.0.0.0/8" } }] }];
  const cases = [
    [k8s.V1NetworkPolicy, { podSelector: {}, ingress }],
    [k8s.V1Lease, { renewTime: "2024-05-01T12:00:05.123456Z" }],
  ];
  for (const [Class, spec] of cases) {
    const resource = client.resource(Class, { namespace });
    const created = await resource.create({ metadata: { name: "a" }, spec });
    const replaced = await resource.replace({ ...created });
    const path = `/apis/${Class.apiVersion}/namespaces/${namespace}/${Class.plural}/a`;
    const { json } = await server.request("GET", path);
    expect(json.spec).toMatchObject(spec);
    expect(encode(replaced)).toEqual(json);
  }

  const misspelt = { metadata: { name: "a" }, dta: {} };
  const refused = await failureOf(client.resource(k8s.V1ConfigMap, { namespace }).create(misspelt));
  expect(refused.message).toContain('unknown field "dta"');
  const warnings = [];
  const lenient = connect({ fieldValidation: "Warn", onWarning: (text) => warnings.push(text) });
  await lenient.resource(k8s.V1ConfigMap, { namespace }).create(misspelt);
  expect(warnings).toEqual(['unknown field "dta"']);
});

test("names stay names", async () => {
  const roles = connect().resource(k8s.V1ClusterRole);
  for (const name of ["a?dryRun=All", "a#b", "a b+c", "system:é&x=1", "a\\b", "...", "a,b=c"]) {
    await roles.apply({ metadata: { name } });
    expect((await roles.get(name)).metadata.name).toBe(name);
    const { items } = await roles.list({ fieldSelector: { "metadata.name": name } });
    expect(items.map((item) => item.metadata.name)).toEqual([name]);
    await roles.delete(name);
    expect(await roles.find(name)).toBeUndefined();
  }
});

test("lists come in pages, and the server and matchesSelector agree on selectors", async () => {
  const maps = connect().resource(k8s.V1ConfigMap, { namespace: await newNamespace() });
  const [key, value] = [fc.constantFrom("a", "example.com/b"), fc.constantFrom("", "x", "y.1")];
  const someLabels = fc.dictionary(key, value);
  const data = { padding: "x".repeat(20_000) }; // The server compresses large lists.
  for (const [n, labels] of fc.sample(someLabels, { seed: 1, numRuns: 12 }).entries()) {
    await maps.create({ metadata: { name: `map-${n}`, labels }, data });
  }
  const sizes = [];
  for await (const page of maps.pages({ pageSize: 5 })) sizes.push(page.items.length);
  expect(sizes).toEqual([5, 5, 2]);
  const { items } = await maps.list({ pageSize: 10 });
  expect(items.map(({ kind }) => kind)).toEqual(Array(12).fill("ConfigMap"));

  const values = fc.array(value, { minLength: 1, maxLength: 4 });
  const requirement = fc.oneof(
    fc.record({ key, operator: fc.constantFrom("In", "NotIn"), values }),
    fc.record({ key, operator: fc.constantFrom("Exists", "DoesNotExist") }),
  );
  const matchExpressions = fc.array(requirement, { maxLength: 2 });
  const selectors = fc.oneof(someLabels, fc.record({ matchLabels: someLabels, matchExpressions }));
  const names = (objects) => objects.map((object) => object.metadata.name);
  for (const labelSelector of fc.sample(selectors, { seed: 2, numRuns: 100 })) {
    const expected = items.filter((item) => matchesSelector(labelSelector, item.metadata.labels));
    const listed = await maps.list({ labelSelector });
    expect(names(listed.items), formatSelector(labelSelector)).toEqual(names(expected));
  }
});

test("updates that race all take effect, and one that changes nothing is not sent", async () => {
  const maps = connect({ retries: 30 }).resource(k8s.V1ConfigMap, {
    namespace: await newNamespace(),
  });
  await maps.create({ metadata: { name: "count" }, data: { n: "0" } });
  let attempts = 0;
  const increment = (map) => {
    attempts++;
    return { ...map, data: { n: String(Number(map.data.n) + 1) } };
  };
  await Promise.all(Array.from({ length: 8 }, () => maps.update("count", increment)));
  expect(attempts).toBeGreaterThan(8);
  // A write would conflict with the patch.
  const untouched = await maps.update("count", () =>
    maps.patch("count", { immutable: false }).then(() => {}),
  );
  expect([untouched.data.n, untouched.immutable]).toEqual(["8", undefined]);
});

test("a change is stored, or the call throws", async () => {
  const client = connect();
  const namespace = await newNamespace();
  const deployments = client.resource(k8s.V1Deployment, { namespace });
  const created = await deployments.create(deployment("web"));
  const status = { replicas: 2 };
  const lost = [
    ["without the uid", "update", (web) => ({ spec: { ...web.spec, paused: true } })],
    ["without the uid", "update", (web) => ({ ...web.spec, paused: true })],
    ["without the uid", "updateStatus", () => ({ status })],
    ["with updateStatus", "update", (web) => ({ ...web, status })],
    ["with updateStatus", "update", (web) => Object.assign(web.status, status)],
    ["with update", "updateStatus", (web) => Object.assign(web.spec, { paused: true })],
    ["with update", "updateStatus", (web) => Object.assign(web.metadata, { labels })],
    ["with patchStatus", "patch", { spec: { paused: true }, status }],
    ["with patchStatus", "strategicPatch", { status }],
    ["with patchStatus", "patch", [{ op: "add", path: "/status/replicas", value: 2 }]],
    ["with patch", "patchStatus", { spec: { paused: true } }],
  ];
  for (const [message, call, change] of lost) {
    await expect(deployments[call]("web", change)).rejects.toThrow(message);
  }
  await expect(deployments.apply({ metadata: { name: "web" }, status })).rejects.toThrow(
    "with applyStatus",
  );
  await expect(
    client.resource(k8s.V1Namespace).update(namespace, ({ spec }) => spec.finalizers.pop()),
  ).rejects.toThrow("finalize");
  const withStatus = { ...created, status };
  const paused = { ...created, spec: { ...created.spec, paused: true } };
  await expect(deployments.replace(withStatus)).rejects.toThrow("with replaceStatus");
  await expect(deployments.patch("web", withStatus)).rejects.toThrow("with patchStatus");
  await expect(deployments.replaceStatus(paused)).rejects.toThrow("with replace");
  const both = { ...paused, status };
  await expect(deployments.replace(both)).rejects.toThrow("with replaceStatus");
  await expect(deployments.replace(both, { dryRun: true })).rejects.toThrow("with replaceStatus");
  await expect(deployments.patch("web", both)).rejects.toThrow("with patchStatus");
  await expect(deployments.replaceStatus(both)).rejects.toThrow("with replace");
  await deployments.replace(structuredClone(created));
  await deployments.replaceStatus(structuredClone(created));
  expect(await deployments.get("web")).toEqual(created);

  const containers = (web) => web.spec.template.spec.containers;
  await deployments.update("web", (web) => containers(web).push({ name: "b", image: "b" }));
  const stored = await deployments.update("web", (web) => containers(web).splice(0, 1));
  expect(containers(stored)).toMatchObject([{ name: "b" }]);
  await deployments.patch("web", stored);

  await deployments.delete("web");
  await deployments.create(deployment("web"));
  expect(isConflict(await failureOf(deployments.update(stored, () => {})))).toBe(true);
});

test("a user who may not get an object can still replace it", async () => {
  const namespace = await newNamespace();
  const admin = connect();
  const metadata = { name: "writer", namespace };
  const rules = [{ apiGroups: ["apps"], resources: ["deployments"], verbs: ["update"] }];
  await admin.resource(k8s.V1Role).create({ metadata, rules });
  await admin.resource(k8s.V1RoleBinding).create({
    metadata,
    roleRef: { kind: "Role", name: "writer" },
    subjects: [{ kind: "User", name: "writer" }],
  });
  const created = await admin.resource(k8s.V1Deployment, { namespace }).create(deployment("web"));
  const config = new KubeConfig();
  config.loadFromFile(server.kubeconfig);
  Object.assign(config.getCurrentUser(), { impersonateUser: "writer" });
  const deployments = createClient(config).resource(k8s.V1Deployment, { namespace });

  await eventually(() => deployments.replace(created)).toEqual(created);
  expect((await failureOf(deployments.get("web"))).code).toBe(403);
  const withStatus = { ...created, status: { replicas: 2 } };
  await expect(deployments.replace(withStatus)).rejects.toThrow("with replaceStatus");
  const paused = await deployments.replace({ ...created, spec: { ...created.spec, paused: true } });
  expect(paused.spec.paused).toBe(true);
});

test("a condition tells of the generation that was reconciled, and not of a later one", async () => {
  const namespace = await newNamespace();
  const budgets = connect().resource(k8s.V1PodDisruptionBudget, { namespace });
  const done = (budget) =>
    setCondition(budget, { type: "Done", status: "True", reason: "Done", message: "" });
  const wait = () =>
    server.kubectl(["wait", "-n", namespace, "pdb/a", "--for=condition=Done", "--timeout=0"]);
  const first = await budgets.create({ metadata: { name: "a" }, spec: { minAvailable: 1 } });
  const second = await budgets.patch("a", { spec: { minAvailable: 2 } });

  await expect(budgets.updateStatus("a", done)).rejects.toThrow("the object that you reconciled");
  await budgets.updateStatus(first, done);
  await expect(wait()).rejects.toThrow("condition not met");
  for (const copyOf of [structuredClone, (budget) => decode(k8s.V1PodDisruptionBudget, budget)]) {
    const inCopy = (budget) => {
      const copy = copyOf(budget);
      done(copy);
      return copy;
    };
    await expect(budgets.updateStatus("a", inCopy)).rejects.toThrow("that you reconciled");
    await budgets.updateStatus(first, inCopy);
    await expect(wait()).rejects.toThrow("condition not met");
  }
  await budgets.updateStatus(second, done);
  expect((await wait()).stdout).toContain("condition met");

  // A clone's times have another text, which is no change to the status.
  const third = await budgets.update("a", (budget) => ({
    ...structuredClone(budget),
    spec: { minAvailable: 3 },
  }));
  expect(third.spec.minAvailable).toBe(3);
});

test("an object of a kind that is not served is not called absent", async () => {
  for (const apiVersion of ["apps/v9", "nowhere.test/v1"]) {
    const kind = { apiVersion, kind: "Deployment", plural: "deployments", scope: "Namespaced" };
    const Unserved = model("Unserved", () => ({}), { kind });
    const calls = connect().resource(Unserved, { namespace: "default" });
    await expect(calls.find("a")).rejects.toThrow("may not serve this kind");
    await expect(calls.delete("a", { ignoreNotFound: true })).rejects.toThrow("may not serve");
  }
});

test("the error for a refused write of a Secret holds none of its values", async () => {
  const secrets = connect().resource(k8s.V1Secret, { namespace: await newNamespace() });
  const metadata = { name: "a" };
  await secrets.create({ metadata, stringData: { old: "stored-value" } });
  const stringData = { a: 'sent-value "]\n sent-value' };
  const refused = [
    ['unknown field "dta"', () => secrets.patch("a", { dta: {}, stringData })],
    ["illegal base64", () => secrets.patch("a", { data: stringData })],
    ['unknown field "dta"', () => secrets.patch("a", [{ op: "add", path: "/dta", value: 1 }])],
    ['unknown field "dta"', () => secrets.strategicPatch("a", { dta: {}, stringData })],
    ["unknown patch type", () => secrets.strategicPatch("a", { $patch: "bad", stringData })],
    ["illegal base64", () => secrets.apply({ metadata, data: stringData })],
    ["illegal base64", () => secrets.replace({ metadata, data: stringData })],
  ];
  for (const [reason, write] of refused) {
    const error = await failureOf(write());
    expect(error.message).toContain(reason);
    const logged = inspect(error, { depth: null, maxStringLength: null });
    expect(logged).not.toMatch(new RegExp(`sent-value|${btoa("stored-value")}`));
  }
});

test("a loop that falls behind an informer skips states, and ends at the last", async () => {
  const maps = connect().resource(k8s.V1ConfigMap, { namespace: await newNamespace() });
  const put = (n) => maps.apply({ metadata: { name: "a" }, data: { n: String(n) } });
  await put(0);
  const informer = maps.informer();
  onTestFinished(() => informer.stop());
  const seen = [];
  for await (const { object } of informer) {
    if (seen.push(object.data.n) === 1) {
      for (let n = 1; n <= 120; n++) await put(n);
      await eventually(() => informer.get("a").data.n).toBe("120");
    }
    if (object.data.n === "120") break;
  }
  expect(seen.length).toBeLessThan(30);
});

test("an informer that cannot reach its server says so, and gives up", async () => {
  const closed = createServer();
  const cluster = { server: `https://${await listen(closed)}` };
  await new Promise((resolve) => closed.close(resolve));
  const config = new KubeConfig();
  config.loadFromString(kubeconfigOf(cluster));
  const warning = once(process, "warning");
  const informer = createClient(config, { retries: 2 }).resource(k8s.V1Pod).informer();
  await expect(informer.ready).rejects.toMatchObject({ code: "ECONNREFUSED" });
  expect(await warning).toMatchObject([{ code: "ECONNREFUSED" }]);
});

test("through cuts, 410s and 429s, an informer's cache ends equal to the server's list", async () => {
  const namespace = await newNamespace();
  const maps = connect().resource(k8s.V1ConfigMap, { namespace });
  const put = (n, value) => maps.apply({ metadata: { name: `map-${n}` }, data: { value } });
  const remove = (n) => maps.delete(`map-${n}`, { ignoreNotFound: true });
  for (let n = 0; n < 12; n++) await put(n, "first");

  const faults = [
    "429",
    "none",
    "410",
    "cut",
    "none",
    "none",
    "reset",
    "410 event",
    "none",
    "none",
    "cut",
    "none",
  ];
  const proxy = await faultyProxy(server, faults);
  const config = new KubeConfig();
  const cluster = { server: proxy.url, "insecure-skip-tls-verify": true };
  config.loadFromString(kubeconfigOf(cluster, { token: server.token }));
  const informer = createClient(config)
    .resource(k8s.V1ConfigMap, { namespace })
    .informer({ pageSize: 8 });
  onTestFinished(() => informer.stop());

  // A listener that knows only the events must come to the same state.
  const replayed = new Map();
  const outOfOrder = [];
  informer.subscribe(({ type, object }) => {
    const { name, uid } = object.metadata;
    const known = replayed.get(name)?.metadata.uid;
    if (known !== (type === "ADDED" ? undefined : uid)) outOfOrder.push([type, name]);
    if (type === "DELETED") replayed.delete(name);
    else replayed.set(name, object);
  });
  const byName = (objects) => Object.fromEntries(objects.map((o) => [o.metadata.name, encode(o)]));
  const settle = async () => {
    const expected = byName((await maps.list()).items);
    await eventually(() => byName(informer.list())).toEqual(expected);
    expect(byName([...replayed.values()])).toEqual(expected);
  };
  await informer.ready;
  await settle();

  await proxy.unseen(async () => {
    await Promise.all([remove(0), remove(1), put(2, "unseen"), put(12, "unseen")]);
    await put(1, "made again");
  });
  await settle();

  const steps = fc.sample(fc.tuple(fc.nat(15), fc.nat(3)), { seed: 3, numRuns: 60 });
  for (const [index, [n, action]] of steps.entries()) {
    await (action === 0 ? remove(n) : put(n, `step ${index}: é`));
    if (index % 12 === 11) await settle();
  }
  expect(outOfOrder).toEqual([]);
  for (const fault of ["429", "410", "410 event", "cut", "reset"]) {
    expect(proxy.seen[fault], fault).toBeGreaterThan(0);
  }
});

test("a file of mixed manifests is applied, with a resource before its CRD", async () => {
  const client = await signIn({ kubeconfig: server.kubeconfig, fieldManager: "test" });
  const objects = parseYaml(`
{ apiVersion: acme.io/v1, kind: Widget, metadata: { name: a }, spec: { size: 1 } }
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: default }, data: { a: b } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: mixed }, spec: {}, status: {} }
---
${JSON.stringify(sampleCrd())}`);
  await expect(client.applyAll([...objects, { kind: "Pod" }])).rejects.toThrow("object 5 needs");
  expect(isNotFound(await failureOf(client.get(objects[1])))).toBe(true);

  const options = { namespace: "mixed" };
  const applied = await client.applyAll(
    [...objects, new k8s.V1Secret({ metadata: { name: "a" } })],
    options,
  );
  expect(applied.map(({ kind, metadata }) => `${kind} ${metadata.namespace}`)).toEqual([
    "Widget mixed",
    "ConfigMap default",
    "Namespace undefined",
    "CustomResourceDefinition undefined",
    "Secret mixed",
  ]);
  const widgets = client.resource(await client.discover(objects[0]), options);
  await widgets.update("a", ({ metadata, spec }) => {
    metadata.labels = labels;
    spec.size = 9007199254740993n;
  });
  await widgets.update("a", (widget) => addFinalizer(widget, "a.test/a"));
  await widgets.update("a", (widget) => removeFinalizer(widget, "a.test/a"));
  expect((await widgets.list({ labelSelector: labels })).items).toMatchObject([
    { spec: { size: 9007199254740993n } },
  ]);
  await client.delete(objects[0], options);
  expect(await widgets.find("a")).toBeUndefined();
  await expect(client.apply({ ...objects[0], kind: "Wodget" })).rejects.toThrow("no kind Wodget");
});

test("pods are read, evicted, waited for and deleted together", async () => {
  const [client, namespace] = [connect(), await newNamespace()];
  const pods = client.resource(k8s.V1Pod, { namespace });
  const ready = pods.waitFor("a", "Ready");
  for (const name of ["a", "b", "c"]) {
    const { spec } = deployment(name).spec.template;
    await pods.create({ metadata: { name, labels: { name } }, spec });
  }
  // No pod runs here, so its log is empty, but the server checks the request.
  expect(await pods.logs("a", { container: "web", tailLines: 1, sinceTime: new Date() })).toBe("");
  await expect(pods.streamLogs("a", { container: "db" }).next()).rejects.toThrow("container db");

  await expect(pods.waitFor("a", "Ready", { timeout: 50 })).rejects.toThrow("a was not Ready");
  const conditions = [{ type: "Ready", status: "True" }];
  await pods.patchStatus("a", { status: { phase: "Running", conditions } });
  expect((await ready).status.phase).toBe("Running");

  const budgets = client.resource(k8s.V1PodDisruptionBudget, { namespace });
  await budgets.create({ metadata: { name: "a" }, spec: { minAvailable: 1, selector: {} } });
  expect((await failureOf(pods.evict("a"))).code).toBe(429);
  await budgets.delete("a");
  await pods.evict("a", { dryRun: true });
  await pods.get("a");
  await Promise.all([pods.waitForDeletion("a"), pods.evict("a")]);
  await pods.evict("a", { ignoreNotFound: true });

  await pods.deleteCollection({ dryRun: true });
  for (const labelSelector of [undefined, "", {}, { matchLabels: {} }]) {
    await expect(pods.deleteCollection({ labelSelector })).rejects.toThrow("selector is empty");
  }
  await pods.deleteCollection({ labelSelector: { name: "b" } });
  expect((await pods.list()).items.map(({ metadata }) => metadata.name)).toEqual(["c"]);
  await expect(client.resource(k8s.V1Pod).deleteCollection()).rejects.toThrow("give a namespace");
});

test.each([
  ["1.4", KubeConfig, CoreV1Api],
  ["2", KubeConfig2, CoreV1Api2],
])("the errors of client-node %s are recognized", async (_, Config, Api) => {
  const config = new Config();
  config.loadFromFile(server.kubeconfig);
  const api = config.makeApiClient(Api);
  const name = "default";
  const stale = { metadata: { name, resourceVersion: "1" } };
  const errors = [
    await failureOf(api.readNamespace({ name: "none" })),
    await failureOf(api.createNamespace({ body: { metadata: { name } } })),
    await failureOf(api.replaceNamespace({ name, body: stale })),
    await failureOf(
      new Exec(config).exec(name, "none", "a", "ls", process.stdout, null, null, false),
    ),
    Object.assign(new Error("no such bucket"), { code: 404 }),
  ];
  const tests = [isNotFound, isAlreadyExists, isConflict];
  expect(errors.map((error) => tests.filter((is) => is(error)))).toEqual([
    [isNotFound],
    [isAlreadyExists],
    [isConflict],
    [isNotFound],
    [],
  ]);
});

describe("the example operator", () => {
  const folder = scratch();
  const example = join(root, "examples/operator");
  const load = (path) => createRequire(import.meta.url)(path);
  beforeAll(async () => {
    cpSync(example, folder, { recursive: true });
    const crd = join(example, "crd.yaml");
    await generateTarget("models", [crd, "--kubernetes", "1.34"], join(folder, "generated"));
    await tool("tsc", ["-p", folder]);
    await server.addCrds(parseYaml(readFileSync(crd, "utf8")));
  });

  test("runs a Database from its creation to its deletion", async () => {
    const { V1Database } = load(join(folder, "generated/models/dist/example.com/v1.js"));
    const [client, namespace] = [connect(), await newNamespace()];
    const databases = client.resource(V1Database, { namespace });
    const deployments = client.resource(k8s.V1Deployment, { namespace });
    const operator = spawn(process.execPath, [join(folder, "dist/main.js")], {
      env: { ...process.env, KUBECONFIG: server.kubeconfig },
      stdio: ["ignore", "ignore", "inherit"],
    });
    onTestFinished(() => operator.kill("SIGKILL"));
    const ready = async () => findCondition(await databases.get("main"), "Ready");

    const tolerations = [{ key: "disk", operator: "Exists" }];
    const spec = { image: "postgres", tolerations, resources: { limits: { cpu: 2 } } };
    const database = await databases.create({ metadata: { name: "main" }, spec });
    await eventually(ready).toMatchObject({ status: "False", observedGeneration: 1 });
    const { lastTransitionTime } = await ready();
    const owned = await deployments.get("main");
    expect(isOwnedBy(owned, database)).toBe(true);
    expect(owned.spec.template.spec).toMatchObject({
      tolerations,
      containers: [{ resources: { limits: { cpu: "2" } } }],
    });

    await databases.scale("main", 2);
    await eventually(ready).toMatchObject({ observedGeneration: 2, lastTransitionTime });
    // This server has no controllers, so the test reports each rollout.
    const report = async (counts) => {
      const observedGeneration = (await deployments.get("main")).metadata.generation;
      await deployments.patchStatus("main", { status: { observedGeneration, ...counts } });
    };
    await report({ replicas: 2, updatedReplicas: 2, readyReplicas: 2 });
    await eventually(ready).toMatchObject({ status: "True", message: "2 of 2 replicas are ready" });

    const events = client.resource(k8s.CoreV1Event, { namespace });
    const reasons = async () => (await events.list()).items.map(({ reason }) => reason).sort();
    await eventually(reasons).toEqual(["Running", "Starting"]);

    await databases.patch("main", { spec: { image: "postgres:18" } });
    await eventually(ready).toMatchObject({ status: "False", observedGeneration: 3 });
    await report({ replicas: 3, updatedReplicas: 2, readyReplicas: 3 });
    await eventually(() => databases.get("main")).toMatchObject({
      status: { phase: "Pending", replicas: 3 },
    });
    await report({ replicas: 2, updatedReplicas: 2, readyReplicas: 2 });
    await eventually(ready).toMatchObject({ status: "True", observedGeneration: 3 });

    const going = await databases.delete("main");
    expect(going.metadata.finalizers).toEqual(["example.com/stop-database"]);
    await eventually(() => databases.find("main")).toBeUndefined();
    expect(await deployments.find("main")).toBeUndefined();

    operator.kill("SIGTERM");
    expect(await once(operator, "exit")).toEqual([0, null]);
  });
});
