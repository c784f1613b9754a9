import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { list, object, text, whole, widget } from "../support/crds.js";
import { documentsAt } from "../support/files.js";
import { go, gofmtComplaints } from "../support/go.js";
import { samplesIn } from "../support/manual.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { mustKindsmith, mustRun } from "../support/run.js";

const server = useApiServer("1.34", { FEATURE_GATES: "" });

// Go first compiles controller-runtime and client-go, which takes minutes until it has them cached.
const FIRST_BUILD = { timeout: 25 * 60_000 };

const time = { type: "string", format: "date-time" };
const either = { "x-kubernetes-int-or-string": true };
const mapOf = (values) => ({ type: "object", additionalProperties: values });
const quantity = { ...either, pattern: "^(auto|[0-9.e-]+([KMGTPE]i|m)?)$" };
const condition = object(
  { type: text, status: text, reason: text, message: text },
  { required: ["type", "status", "reason", "message", "lastTransitionTime"] },
);
Object.assign(condition.properties, { lastTransitionTime: time, observedGeneration: whole });
const odd = widget(
  object({
    ...{ note: text, at: time, size: either, sizes: list(either), total: whole, cpu: quantity },
    small: { ...whole, format: "int32" },
    ratio: { type: "number" },
    bytes: { type: "string", format: "byte" },
    conditions: list(condition),
    containers: list(object({ name: text, resources: object({ limits: mapOf(quantity) }) })),
    selector: object({ matchLabels: mapOf(text) }),
  }),
  { kind: "Odd" },
);
const ODD_SPECS = [
  ...["t12:00:00z", "T12:00:00,5Z", "T12:00:00x5+99:99", "T12:00:00Zthen", "T12:00:00.5-00:00"].map(
    (clock) => `"at":"2024-05-01${clock}"`,
  ),
  '"at":"0000-01-01T00:00:00+01:00"',
  '"size":5368709120,"sizes":[1,-9223372036854775808,"5368709120"]',
  '"total":1714564800123456789,"ratio":9007199254740993',
  '"small":5368709120,"ratio":1e20',
  '"total":1.0000000001',
  ...['"auto"', '"1e1.5"', '"1e-999999999"', '"100Ei"', "9223372036854775807"].map(
    (value) => `"cpu":${value}`,
  ),
  '"bytes":"QR=="',
  `"conditions":[{"type":"a","status":"b","reason":"c","message":"","observedGeneration":0,
    "lastTransitionTime":"2024-05-01t12:00:00z"}]`,
];

const cwd = scratch();
const program = async (name) => {
  const env = { ...process.env, KUBECONFIG: server.kubeconfig };
  return (await mustRun(join(cwd, "bin", name), [], { env })).stdout;
};
const nightly = async () =>
  (await server.request("GET", "/apis/storage.example.com/v1/namespaces/default/backups/nightly"))
    .json;

beforeAll(async () => {
  cpSync(join(root, "examples/go"), cwd, { recursive: true });
  cpSync(join(root, "tests/support/go-stored"), join(cwd, "stored"), { recursive: true });
  writeFiles(cwd, {
    "manual/main.go": samplesIn("docs/go.md", "go")[0],
    "odd.json": JSON.stringify(odd),
  });
  const [commands] = samplesIn("examples/go/README.md", "sh");
  await mustKindsmith([...commands.split("\n")[0].split(" ").slice(2), "odd.json"], { cwd });
  await go(cwd, "build", "-ldflags=-s -w", "-o", "bin/", "./...");
  await server.addCrds([...documentsAt(join(cwd, "crd.yaml")), odd]);
}, FIRST_BUILD.timeout);

test("the examples are formatted and vet, and hold the manual's lines", FIRST_BUILD, async () => {
  expect(await gofmtComplaints(cwd)).toBe("");
  await go(cwd, "vet", "./...", "example.com/backups/apis/typed");
  const example = readFileSync(join(cwd, "client-go/main.go"), "utf8");
  const lines = samplesIn("docs/go.md", "go").slice(1).join("").trim().split("\n");
  expect(lines.filter((line) => !example.includes(line))).toEqual([]);
});

test("the examples create, read, update, watch, apply and cache", async () => {
  const printed = (await program("backups")) + (await program("client-go"));
  expect(printed).toBe(samplesIn("examples/go/README.md", "text")[0]);
  const { spec, status } = await nightly();
  expect(spec).toEqual({
    volume: "orders",
    retries: 0,
    sizeLimit: "2Gi",
    driver: { name: "s3", bucket: "archive" },
  });
  expect(status).toMatchObject({ phase: "Done", conditions: [{ type: "Ready", status: "True" }] });
});

test("the manual's apply changes and owns only its one field", async () => {
  const before = await nightly();
  await program("manual");
  const { spec, status, metadata } = await nightly();
  expect([spec, status]).toEqual([{ ...before.spec, retries: 5 }, before.status]);
  expect(metadata.managedFields.find(({ manager }) => manager === "tuner").fieldsV1).toEqual({
    "f:spec": { "f:retries": {} },
  });
});

test("whatever the server stores is listed and written back, and converts or is refused", async () => {
  const path = "/apis/acme.io/v1/namespaces/default/odds";
  const refused = [];
  for (const [n, spec] of ODD_SPECS.entries()) {
    const head = `"apiVersion":"acme.io/v1","kind":"Odd","metadata":{"name":"o${n}"}`;
    const { status, text } = await server.request(
      "POST",
      path,
      `{${head},"spec":{"note":"new",${spec}}}`,
    );
    if (status !== 201) refused.push(text);
  }
  expect(refused).toEqual([]);
  // As text, because JSON.parse would round the integers.
  const specs = async () => (await server.request("GET", path)).text.match(/"spec":.*?}}[,\]]/g);
  const before = await specs();
  expect(before).toHaveLength(ODD_SPECS.length);
  expect((await program("stored")).trimEnd().split("\n")).toEqual([
    "true",
    "true",
    'v1.Container does not fit v1.OddSpecContainers: unknown field "image"',
    expect.stringContaining("out of its range"),
  ]);
  expect(await specs()).toEqual(before.map((spec) => spec.replace('"new"', '"edited"')));
});
