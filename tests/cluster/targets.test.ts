import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { embeddedApi } from "@kindsmith/codegen";
import { isWaived } from "@kindsmith/core/model/server/required-fields";
import { ObjectSerializer } from "@kindsmith/models/v1.34";
import { validate } from "@kindsmith/models/validate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { crdFolder, object, widget } from "../support/crds.js";
import { compileSchema } from "../support/json-schema.js";
import { samplesIn } from "../support/manual.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { generateTarget, mustRun, typeErrors } from "../support/run.js";
import { CLIENT } from "./targets/rest-client.js";
import { SPARSE_OBJECTS } from "./targets/sparse-objects.js";

const server = useApiServer("1.34");
const proxy = {};

beforeAll(async () => {
  const kubectl = join(dirname(server.kubeconfig), "kubectl");
  proxy.process = spawn(kubectl, ["--kubeconfig", server.kubeconfig, "proxy", "--port=0"]);
  const [line] = await once(proxy.process.stdout, "data");
  proxy.url = `http://${/127\.0\.0\.1:\d+/.exec(line)[0]}`;
});
afterAll(() => proxy.process?.kill());

test("openapi-fetch creates, lists, patches, watches and deletes both kinds of resource", async () => {
  const size = { type: "object", properties: { size: { type: "integer" } } };
  const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
  const version = {
    root: object({ spec: size, status: size }),
    subresources: { status: {}, scale },
  };
  const crds = [
    widget(size, { group: "example.com", versions: [version] }),
    widget(size, { group: "example.com", kind: "Zone", scope: "Cluster" }),
  ];
  await server.addCrds(crds);
  const project = scratch();
  await generateTarget("rest", [crdFolder(...crds)], project);
  const [write, watch] = samplesIn("docs/rest.md", "ts");
  const programs = { client: CLIENT, write, watch };
  for (const [name, text] of Object.entries(programs)) {
    writeFiles(project, { [`${name}.mts`]: text.replace("http://127.0.0.1:8001", proxy.url) });
  }
  const files = Object.keys(programs).map((name) => `${name}.mts`);
  expect(await typeErrors(project, files, ["--noEmit", "false"])).toBe("");
  const output = async (name) =>
    (await mustRun(process.execPath, [`${name}.mjs`, proxy.url], { cwd: project })).stdout;

  expect(JSON.parse(await output("client"))).toEqual({
    deployment: {
      created: 1,
      again: "AlreadyExists",
      listed: ["web"],
      merged: 2,
      stepped: 3,
      strategic: [{ name: "web", image: "httpd" }],
      applied: 5,
      watched: ["MODIFIED", 2],
      deleted: "Status",
      gone: 404,
    },
    widget: {
      created: 1,
      listed: [["one"], ["one"]],
      merged: 2,
      status: 7,
      scaled: [4, 7],
      watched: ["MODIFIED", 2],
      deleted: "Widget",
      gone: 404,
    },
    zone: { applied: 9, deleted: "ZoneList" },
  });
  expect(await output("watch")).toContain("ADDED default\n");
  await output("write");
  const settings = await server.request("GET", "/api/v1/namespaces/default/configmaps/settings");
  expect(settings.json.data).toEqual({ size: "large" });
});

test("the server accepts each field's absence that the JSON Schemas allow", async () => {
  const api = embeddedApi("1.34");
  const accepts = compileSchema(join(root, "packages/json-schema/dist/v1.34/all.json"));
  const absent = new Set();
  const walk = (shape, value) => {
    if (shape.type === "array") for (const item of value) walk(shape.items, item);
    if (shape.type === "map") for (const item of Object.values(value)) walk(shape.values, item);
    if (shape.type !== "ref") return;
    const { module, name, fields } = api.types[shape.id];
    for (const field of fields) {
      if (field.name in value) walk(field.shape, value[field.name]);
      else if (field.required) absent.add(`${dirname(module)} ${name}.${field.name}`);
    }
  };

  await server.request("POST", "/api/v1/namespaces/default/serviceaccounts", {
    metadata: { name: "sparse" },
  });
  for (const [apiVersion, kind, fields, subresource] of SPARSE_OBJECTS) {
    const object = { apiVersion, kind, metadata: { name: "sparse" }, ...fields };
    const module = apiVersion === "v1" ? "core/v1" : apiVersion;
    const { type, resource } = api.kinds.find((each) => each.type === `${module}/${kind}`);
    const scope = resource?.scope === "Namespaced" ? "/namespaces/default" : "";
    const base = apiVersion === "v1" ? "/api" : "/apis";
    const path = subresource ?? `${base}/${apiVersion}${scope}/${resource.plural}`;
    const query = "?dryRun=All&fieldValidation=Strict";
    const { status, json } = await server.request("POST", path + query, object);
    expect.soft(status, `${kind}: ${json.message}`).toBe(201);
    expect.soft(accepts(object), `${kind}: ${JSON.stringify(accepts.errors)}`).toBe(true);
    const problems = validate(
      ObjectSerializer.kinds().find((Kind) => Kind.is(object)),
      object,
    );
    expect
      .soft(
        problems.filter(({ severity }) => severity === "error"),
        kind,
      )
      .toEqual([]);
    walk({ type: "ref", id: type }, object);
  }
  const waived = Object.values(api.types).flatMap((type) =>
    type.fields
      .filter((field) => field.required && isWaived(type, field))
      .map((field) => `${dirname(type.module)} ${type.name}.${field.name}`),
  );
  expect([...absent].sort()).toEqual([...new Set(waived)].sort());
});
