// What a real server cannot be made to do. tests/cluster/sources.test.ts has the rest.
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readContext } from "@kindsmith/runtime/internal-http";
import { afterEach, expect, test, vi } from "vitest";
import { kindsOf } from "../../../tests/support/apis.js";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { kubeconfigOf, listen, serve } from "../../../tests/support/servers.js";
import { takeSnapshot } from "../src/sources/cluster/take-snapshot.js";
import { loadApi } from "../src/sources/load.js";

afterEach(() => vi.unstubAllEnvs());

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const page = (items, token) => ({
  kind: "CustomResourceDefinitionList",
  items,
  metadata: { continue: token },
});
const configFor = (server, user) =>
  join(scratch({ config: kubeconfigOf({ server }, user) }), "config");
const loadFrom = (server, user) => loadApi([{ cluster: { kubeconfig: configFor(server, user) } }]);

/** Answers each path with its JSON, or with its status if that is a number. */
const serveJson = (routes) =>
  serve((request, response) => {
    const answer = routes[request.url.replace(/[?&]limit=\d+/, "")] ?? 404;
    if (typeof answer === "number") response.writeHead(answer).end();
    else response.end(JSON.stringify(answer));
  });

test("CRDs are read page by page, below the server's own path", async () => {
  const url = await serveJson({
    [`/k8s/c-1${CRDS}`]: page([sampleCrd()], "next"),
    [`/k8s/c-1${CRDS}&continue=next`]: page([sampleCrd("Gadget")]),
  });
  expect(kindsOf(await loadFrom(`${url}/k8s/c-1/`))).toEqual([
    "acme.io/v1/Gadget",
    "acme.io/v1/Widget",
  ]);
});

test("a busy server is asked again, and gets no token without TLS", async () => {
  const seen = [];
  const url = await serve((request, response) => {
    if (seen.push(request.headers.authorization) === 1)
      response.writeHead(429, { "retry-after": 0 });
    response.end(JSON.stringify(page([sampleCrd()])));
  });
  expect(kindsOf(await loadFrom(url, { token: "secret" }))).toEqual(["acme.io/v1/Widget"]);
  expect(seen).toEqual([undefined, undefined]);
});

test.each([
  ["this cluster has no CRD", { [CRDS]: page([]) }],
  ["is this a Kubernetes API server?", { [CRDS]: "welcome" }],
  ["is this a Kubernetes API server?", { [CRDS]: { ok: true } }],
  ["the server answered 503 Service Unavailable", { [CRDS]: 503 }],
  ["the same page again", { [CRDS]: page([], "a"), [`${CRDS}&continue=a`]: page([], "a") }],
])("fails with: %s", async (message, routes) => {
  await expect(loadFrom(await serveJson(routes))).rejects.toThrow(message);
});

test("a server that has stopped is named, with the cause", async () => {
  const server = createServer();
  const url = `https://${await listen(server)}`;
  await new Promise((resolve) => server.close(resolve));
  await expect(loadFrom(url)).rejects.toThrow(
    `${url}${CRDS}: cannot reach the server: the connection was refused`,
  );
});

test("a snapshot leaves out an aggregated API that is down, and falls back to v3", async () => {
  const url = await serveJson({
    "/version": { gitVersion: "v1.34.0" },
    [CRDS]: page([]),
    "/apis": { groups: [{ versions: [{ groupVersion: "metrics.k8s.io/v1beta1" }] }] },
    "/api/v1": { resources: [] },
    "/apis/metrics.k8s.io/v1beta1": 503,
    "/openapi/v2": 503,
    "/openapi/v3": { paths: { "api/v1": {}, "apis/metrics.k8s.io/v1beta1": {}, logs: {} } },
    "/openapi/v3/api/v1": { openapi: "3.0.0" },
    "/openapi/v3/apis/metrics.k8s.io/v1beta1": 503,
  });
  const onWarning = vi.fn();
  const snapshot = JSON.parse(
    gunzipSync(await takeSnapshot({ kubeconfig: configFor(url), onWarning })),
  );
  expect(snapshot.openapi).toEqual([{ openapi: "3.0.0" }]);
  expect(Object.keys(snapshot.discovery)).toEqual(["v1"]);
  expect(onWarning.mock.calls.flat()).toEqual(
    Array(2).fill(expect.stringMatching(/^metrics.k8s.io\/v1beta1 .*503/)),
  );
});

test("among the files in KUBECONFIG, the first to define a name wins", () => {
  const folder = scratch({
    empty: "",
    a: "current-context: two\nclusters: [{name: c, cluster: {server: first}}]",
    b: `current-context: one
clusters: [{name: c, cluster: {server: second}}]
users: [{name: u, user: {token: t}}]
contexts: [{name: one, context: {cluster: gone}}, {name: two, context: {cluster: c, user: u}}]`,
  });
  const files = ["missing", "empty", "a", "b"].map((name) => join(folder, name));
  vi.stubEnv("KUBECONFIG", files.join(delimiter));
  const { name, cluster, user } = readContext({});
  expect([name, cluster.value, user.value]).toEqual(["two", { server: "first" }, { token: "t" }]);
  expect(() => readContext({ context: "three" })).toThrow('no context "three"; choose one, two');
  expect(() => readContext({ context: "one" })).toThrow(/b:4:\d+: .*this cluster is not defined/);
  expect(() => readContext({ kubeconfig: files[1] })).toThrow("no context is current; it has none");
});

test("without a kubeconfig there is no cluster to fall back to", () => {
  const home = scratch();
  vi.stubEnv("KUBECONFIG", "");
  vi.stubEnv("HOME", home);
  expect(() => readContext({})).toThrow(
    `${join(home, ".kube/config")}: there is no kubeconfig here`,
  );
});
