// Clusters that are busy, redirect or have extensions, and documents as vendors publish them.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadCluster } from "@kindsmith/core/sources/cluster/load-cluster";
import { takeSnapshot } from "@kindsmith/core/sources/cluster/take-snapshot";
import { loadApi } from "@kindsmith/core/sources/load";
import { accessFor } from "@kindsmith/runtime/internal-http";
import { describe, expect, test, vi } from "vitest";
import { kindsOf } from "../../../tests/support/apis.js";
import { sampleCrd } from "../../../tests/support/crds.js";
import { CRDS, fakeCluster, META, miniDocument } from "../../../tests/support/fake-cluster.js";
import { scratch } from "../../../tests/support/paths.js";
import { kindsmith } from "../../../tests/support/run.js";

const ref = (key) => ({ $ref: `#/definitions/${key}` });
const object = (properties) => ({ type: "object", properties });
const kind = (group, name, properties) => ({
  ...object(properties),
  "x-kubernetes-group-version-kind": [{ group, version: "v1", kind: name }],
});
const load = (document, options) =>
  loadApi([scratch({ "spec.json": JSON.stringify(document) })], options);
const shapeOf = (api, id, name) => api.types[id].fields.find((field) => field.name === name).shape;

describe("an aggregated API", () => {
  test("uses the cluster's shared types in place of its own copies", async () => {
    const status = (properties) => kind("", "Status", properties);
    const own = {
      [`${META}.Status`]: status({ code: { type: "integer" } }),
      [`${META}.DeleteOptions`]: object({ force: { type: "boolean" } }),
    };
    const skewed = await load(
      miniDocument({
        ...own,
        [`${META}.Status_v2`]: status({ later: ref(`${META}.Later`) }),
        [`${META}.Status_v3`]: status({}),
        [`${META}.Later`]: object({ a: { type: "string" } }),
        [`${META}.DeleteOptions_v2`]: object({ b: { type: "string" } }),
        [`${META}.ObjectMeta_v2`]: object({ c: { type: "string" } }),
        "io.acme.v1.Toy": kind("acme.io", "Toy", { metadata: ref(`${META}.ObjectMeta_v2`) }),
      }),
    );
    const toy = kind("acme.io", "Toy", { metadata: ref(`${META}.ObjectMeta`) });
    expect(skewed).toEqual(await load(miniDocument({ ...own, "io.acme.v1.Toy": toy })));
  });

  test("keeps a numbered type of its own", async () => {
    const api = await load(
      miniDocument({
        "io.acme.v1.Toy": kind("acme.io", "Toy", { part: ref("io.acme.v1.Part_v2") }),
        "io.acme.v1.Part": object({ a: { type: "string" } }),
        "io.acme.v1.Part_v2": object({ b: { type: "string" } }),
      }),
    );
    expect(shapeOf(api, "acme.io/v1/Toy", "part").id).toBe("acme.io/v1/PartV2");
  });

  test("may name its definitions by Go path", async () => {
    const api = await load(
      miniDocument({
        "github.com/acme/~toys/v1.Toy": kind("acme.io", "Toy", {
          metadata: ref("k8s.io~1apimachinery~1pkg~1apis~1meta~1v1.ObjectMeta"),
          spec: ref("github.com~1acme~1%7E0toys~1v1.ToySpec"),
        }),
        "github.com/acme/~toys/v1.ToySpec": object({ size: { type: "integer" } }),
        "k8s.io/apimachinery/pkg/apis/meta/v1.ObjectMeta": object({ a: { type: "string" } }),
      }),
    );
    expect(shapeOf(api, "acme.io/v1/Toy", "spec").id).toBe("acme.io/v1/ToySpec");
    expect(shapeOf(api, "acme.io/v1/Toy", "metadata").id).toBe("meta/v1/ObjectMeta");
    expect(shapeOf(api, "meta/v1/ObjectMeta", "name")).toEqual({ type: "string" });
  });
});

describe("a reference to nowhere", () => {
  const document = miniDocument({
    "io.acme.v1.Toy": kind("acme.io", "Toy", { size: { type: "integer" } }),
    "io.bad.v1.Lamp": kind("bad.io", "Lamp", { spec: ref("io.bad.v1.Spec") }),
    "io.bad.v1.LampList": kind("bad.io", "LampList", {
      items: { type: "array", items: ref("io.bad.v1.Lamp") },
    }),
    "io.bad.v1.Spec": object({ again: ref("io.bad.v1.Spec"), bulb: ref("Gone") }),
  });
  const gvk = { group: "bad.io", version: "v1", kind: "Lamp" };
  const get = { "x-kubernetes-action": "list", "x-kubernetes-group-version-kind": gvk };
  document.paths["/apis/bad.io/v1/lamps"] = { get };

  test("costs only the kinds that lead to it, which a warning names", async () => {
    const onWarning = vi.fn();
    const api = await load(document, { onWarning });
    expect(kindsOf(api)).toEqual(["acme.io/v1/Toy", "core/v1/Pod"]);
    expect(JSON.stringify(api)).not.toContain("bad.io");
    expect(onWarning.mock.calls.flat()).toEqual([
      expect.stringMatching(/spec\.json:1:\d+: .*Gone is not defined.* left out: bad.io\/v1 Lamp$/),
    ]);
  });

  test("is an error in a group that was asked for", async () => {
    await expect(load(document, { groups: ["bad.*"] })).rejects.toThrow("Lamp cannot be read");
    await expect(load(document, { groups: ["acne.io"] })).rejects.toThrow("no kind is in");
    expect(kindsOf(await load(document, { groups: ["acme.io"] }))).toEqual(["acme.io/v1/Toy"]);
  });
});

describe("a snapshot", () => {
  const answer = (status, headers) => (response) => response.writeHead(status, headers).end();
  const reset = (response) => response.socket.resetAndDestroy();
  const cutShort = (response) =>
    response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy());
  const PROBE = "/api/v1/namespaces/default/pods/kindsmith-no-such-object";
  const withGroup = (groupVersion) => ({ "/apis": { groups: [{ versions: [{ groupVersion }] }] } });

  test("is the same after failures that pass, and after redirects", async () => {
    const whole = await takeSnapshot(await fakeCluster());
    const elsewhere = await fakeCluster();
    const first = {
      "/version": [reset, cutShort],
      "/apis": Array(10).fill(answer(429, { "retry-after": 0 })),
      "/api/v1": [answer(503)],
      "/openapi/v2": [answer(307, { location: `${elsewhere.url}/openapi/v2` })],
      [PROBE]: [answer(500, { "retry-after": 0 })],
    };
    const onWarning = vi.fn();
    expect(await takeSnapshot({ ...(await fakeCluster({}, first)), onWarning })).toEqual(whole);
    expect(Object.values(first).flat()).toEqual([]);
    expect(onWarning).not.toHaveBeenCalled();
  });

  test("lists the CRDs again when the server has forgotten the first page", async () => {
    const page = (name, token) => ({
      kind: "CustomResourceDefinitionList",
      items: [sampleCrd(name)],
      metadata: { continue: token },
    });
    const cluster = await fakeCluster(
      { [CRDS]: page("New", "b"), [`${CRDS}&continue=a`]: 410, [`${CRDS}&continue=b`]: page("Z") },
      { [CRDS]: [(response) => response.end(JSON.stringify(page("Stale", "a")))] },
    );
    const { crds } = JSON.parse(gunzipSync(await takeSnapshot(cluster)));
    expect(crds.map(({ spec }) => spec.names.kind)).toEqual(["New", "Z"]);
  });

  const down = answer(503, { "retry-after": 0 });
  test.each([
    ["a group", { ...withGroup("apps/v1"), "/apis/apps/v1": down }],
    ["a group with a domain", { ...withGroup("a.k8s.io/v1"), "/apis/a.k8s.io/v1": down }],
    ["a deprecation", { [PROBE]: down }],
    ["a v3 document", { "/openapi/v2": 404, "/openapi/v3": { paths: {} } }],
  ])("that would lack %s of Kubernetes is not saved", async (_, routes) => {
    const out = join(scratch(), "saved.json.gz");
    const good = await takeSnapshot(await fakeCluster());
    writeFileSync(out, good);
    const { kubeconfig } = await fakeCluster(routes);
    const result = await kindsmith(["snapshot", "--kubeconfig", kubeconfig, "--out", out]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("server answered") });
    expect(readFileSync(out)).toEqual(good);
  });

  test("leaves out a group in k8s.io that the server says is an extension's", async () => {
    const cluster = await fakeCluster({
      ...withGroup("a.k8s.io/v1"),
      "/apis/a.k8s.io/v1": down,
      "/apis/apiregistration.k8s.io/v1/apiservices/v1.a.k8s.io": { spec: { service: {} } },
    });
    const onWarning = vi.fn();
    await takeSnapshot({ ...cluster, onWarning });
    expect(onWarning.mock.calls.flat()).toEqual([expect.stringMatching(/^a.k8s.io\/v1 .*503/)]);
  });

  test("has the emulated minor, and the one warning that is a deprecation", async () => {
    const warning = [
      '299 - "be careful, \\"you\\""',
      '299 - "v1 Pod is deprecated, use \\"Pea\\""',
    ];
    const cluster = await fakeCluster({
      "/version": { gitVersion: "v1.34.3", emulationMajor: "1", emulationMinor: "32" },
      [PROBE]: answer(404, { warning }),
    });
    const { api } = await loadCluster(cluster, {});
    expect(api.kubernetes).toBe("1.32");
    expect(api.kinds[0].deprecated).toBe('v1 Pod is deprecated, use "Pea"');
  });

  test("ends when redirects go round", async () => {
    const cluster = await fakeCluster({ "/version": answer(302, { location: "/version" }) });
    await expect(takeSnapshot(cluster)).rejects.toThrow("redirects more than 10 times");
  });
});

test("credentials follow a redirect only to a host that the kubeconfig vouches for", () => {
  const settings = { headers: { authorization: "Bearer t" }, key: "k", rejectUnauthorized: true };
  const sent = (url, more) =>
    JSON.stringify(accessFor(new URL(url), new URL("https://a.test"), { ...settings, ...more }));
  expect(sent("https://a.test:6443")).toContain("Bearer");
  expect(sent("https://b.test", { ca: "pem" })).toContain("Bearer");
  expect(sent("https://b.test")).not.toMatch(/Bearer|key/);
  expect(sent("https://b.test", { ca: "pem", rejectUnauthorized: false })).not.toMatch(
    /Bearer|key/,
  );
});
