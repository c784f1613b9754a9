import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { kindsOf } from "../../../tests/support/apis.js";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { serve } from "../../../tests/support/servers.js";
import { loadApi } from "../src/sources/load.js";

afterEach(() => vi.unstubAllEnvs());

const [widget, gadget] = [sampleCrd(), sampleCrd("Gadget")];
const yaml = (...documents) => documents.map((value) => stringify(value)).join("---\n");
const load = (files, options) => loadApi([scratch(files)], options);
const bare = ({ metadata, spec }) => ({ metadata, spec });
const both = await load({ "a.yaml": yaml(widget, gadget) });

test.each([
  ["spread over files", { "z/b.yml": yaml(widget), "a.json": JSON.stringify(gadget) }],
  [
    "in a List",
    { "a.yaml": yaml({ kind: "List", items: [gadget, { kind: "List", items: [widget] }] }) },
  ],
  [
    "in a server's list",
    { "a.yaml": yaml({ kind: "CustomResourceDefinitionList", items: [gadget, widget].map(bare) }) },
  ],
  ["in a JSON array", { "a.json": JSON.stringify([widget, gadget]) }],
  ["given twice", { "a.yaml": yaml(widget, gadget), "b.yaml": yaml(widget) }],
  [
    "among other things",
    {
      "a.yaml": yaml(
        { kind: "Service" },
        widget,
        "text",
        [{ op: "add" }],
        { openapi: { path: "x" } },
        gadget,
      ),
    },
  ],
])("CRDs %s give the same API", async (_, files) => {
  expect(kindsOf(both)).toEqual(["acme.io/v1/Gadget", "acme.io/v1/Widget"]);
  expect(JSON.stringify(await load(files))).toBe(JSON.stringify(both));
});

test("a Kustomize patch of a CRD is left out, with a warning", async () => {
  const onWarning = vi.fn();
  const patch = yaml({ ...widget, spec: { conversion: { strategy: "None" } } });
  expect(await load({ "a.yaml": yaml(widget, gadget), "p.yaml": patch }, { onWarning })).toEqual(
    both,
  );
  expect(onWarning.mock.calls).toEqual([
    [expect.stringMatching(/p\.yaml:1:1: .*widgets\.acme\.io/)],
  ]);
  await expect(load({ "p.yaml": patch })).rejects.toThrow("at spec.group: expected a domain name");
});

test("a key that a CRD gives twice gets a warning, and one in another kind does not", async () => {
  const onWarning = vi.fn();
  const twice = `kind: Other\n${yaml(widget).replace(/^---\n/, "")}`;
  const files = { "a.yaml": twice, "b.yaml": yaml(gadget), "c.yaml": "kind: A\nkind: B" };
  expect(await load(files, { onWarning })).toEqual(both);
  expect(onWarning.mock.calls).toEqual([
    [expect.stringMatching(/a\.yaml:\d+:1: the key "kind" is given twice/)],
  ]);
});

test("two definitions of one kind are refused with both places", async () => {
  const other = sampleCrd("Widget", "acme.io", { size: { type: "string" } });
  await expect(load({ "a.yaml": yaml(widget), "b.yaml": `# new\n${yaml(other)}` })).rejects.toThrow(
    /b\.yaml:2:1: Widget\.acme\.io is defined differently at .*a\.yaml:1:1/,
  );
});

test("input without a CRD says what it holds", async () => {
  await expect(load({ "a.yaml": yaml({ kind: "Service" }, { kind: "Pod" }) })).rejects.toThrow(
    /found no CustomResourceDefinition.*only Pod, Service/,
  );
  await expect(load({ "notes.txt": "" })).rejects.toThrow("there is no .yaml, .yml or .json file");
});

test("groups choose CRDs, and a group without any is refused", async () => {
  const files = {
    "a.yaml": yaml(widget, sampleCrd("A", "a.mesh.io"), sampleCrd("B", "b.mesh.io")),
  };
  expect(kindsOf(await load(files, { groups: ["*.mesh.io"] }))).toEqual([
    "a.mesh.io/v1/A",
    "b.mesh.io/v1/B",
  ]);
  await expect(load(files, { groups: ["mesh.io"] })).rejects.toThrow(
    "no CRD is in the group mesh.io; there are CRDs in a.mesh.io, acme.io, b.mesh.io",
  );
});

test("an embedded minor takes CRDs beside it, and no second minor", async () => {
  const api = await loadApi([scratch({ "a.yaml": yaml(widget) }), "1.31"]);
  expect(api.kubernetes).toBe("1.31");
  expect(kindsOf(api)).toEqual(expect.arrayContaining(["acme.io/v1/Widget", "apps/v1/Deployment"]));
  expect(api.types["meta/v1/ObjectMeta"].borrowed).toBeUndefined();
  await expect(loadApi(["1.30", "1.31"])).rejects.toThrow("two APIs");
  await expect(loadApi(["1.19"])).rejects.toThrow("Kubernetes 1.19 is not embedded; choose 1.30");
});

test("a project's last release is its API", async () => {
  const folder = scratch({ "old.yaml": yaml(widget), "new.yaml": yaml(widget, gadget) });
  const releases = ["old", "new"].map((version) => ({
    version,
    sources: [join(folder, `${version}.yaml`)],
  }));
  expect(await loadApi([{ name: "acme", releases }])).toEqual(both);
});

test("a URL is followed through redirects, which do not get its password", async () => {
  const seen = [];
  const files = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.end(gzipSync(yaml(widget, gadget)));
  });
  const url = await serve((request, response) => {
    seen.push(request.headers.authorization);
    response.writeHead(302, { location: `${files}/asset` }).end();
  });
  expect(await loadApi([`${url.replace("//", "//me:pw@")}/crds.yaml`])).toEqual(both);
  expect(seen).toEqual([`Basic ${btoa("me:pw")}`, undefined]);
});

test.each([
  ["the server answered 404 Not Found", (response) => response.writeHead(404).end()],
  [
    "it redirects more than 10 times",
    (response) => response.writeHead(301, { location: "/x" }).end(),
  ],
  [
    "only http and https URLs can be read",
    (response) => response.writeHead(301, { location: "data:,a" }).end(),
  ],
  [
    "is larger than the limit of 128 MiB",
    (response) => response.writeHead(200, { "content-length": 2 ** 40 }).write("a"),
  ],
  ["cannot reach the server: no answer for 1 s", (response) => response.write("a: 1")],
  [
    "cannot reach the server: the connection was closed before the answer was complete",
    (response) => response.write("a: 1", () => response.destroy()),
  ],
])("a URL fails with: %s, and shows no secret", async (cause, answer) => {
  if (cause.includes("no answer")) vi.stubEnv("KINDSMITH_TIMEOUT", "1");
  const url = await serve((_, response) => answer(response));
  const error = await loadApi([`${url.replace("//", "//me:pw@")}/x?token=t`]).catch((e) => e);
  expect(error.message).toBe(`${url}/x: ${cause}`);
});

test("a URL is asked of the environment's proxy, which gets its own password", async () => {
  const asked = [];
  const proxy = await serve(({ url, headers }, response) => {
    asked.push(url, headers["proxy-authorization"]);
    response.end(yaml(widget, gadget));
  });
  vi.stubEnv("HTTP_PROXY", proxy.replace("//", "//me:p%40ss@"));
  vi.stubEnv("NO_PROXY", "near.test");
  expect(await loadApi(["http://far.test/crds.yaml?a=1"])).toEqual(both);
  expect(asked).toEqual(["http://far.test/crds.yaml?a=1", `Basic ${btoa("me:p@ss")}`]);
});
