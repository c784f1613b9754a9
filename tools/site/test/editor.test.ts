import { expect, test } from "vitest";
import { describeSite } from "../src/content/describe-site";
import { SymbolTable } from "../src/content/reference/symbol-table";
import { complete } from "../src/editor/complete";
import { judge } from "../src/editor/judge";
import { programsOf } from "../src/editor/programs";
import { Schemas } from "../src/editor/schemas";
import { examplesOf, minor, own } from "./support";

const reference = { symbols: new SymbolTable([]), libraries: [] };
const { files } = describeSite({ ...own, settings: {} }, reference, false).content;
const schemasOf = (version) =>
  new Schemas({ base: "/", title: version, editions: [`/v${version}/`] }, async (href) =>
    files.get(href)(),
  );
const schemas = schemasOf("1.34");

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: web
    image: nginx
`;
const FLOW = "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\n";

test("the editor refuses no example, and writes it as the build does", async () => {
  for (const { yaml, programs } of examplesOf(minor("1.34"))) {
    const { outcome, objects } = await judge(yaml, schemas);
    expect(outcome, yaml).not.toBe("refused");
    const plain = (html) => html.replace(/<button.*?button>|<[^>]*>|&#?\w+;|\W/g, "");
    const written = Object.entries(programsOf(objects)).map(([label, html]) => [
      label,
      plain(html),
    ]);
    expect(written).toEqual(programs.map(({ label, code }) => [label, code.replace(/\W/g, "")]));
  }
});

test.each([
  [
    `${POD}    imagePullPolicy: Maybe`,
    "refused",
    { line: 9, href: "/v1.34/core/v1/Pod/#spec.containers.imagePullPolicy" },
  ],
  [
    `${POD}---\n${POD}    colour: red`,
    "refused",
    { line: 18, href: "/v1.34/core/v1/Pod/#spec.containers" },
  ],
  [`${POD}    image: other`, "accepted", { line: 9, severity: "warning" }],
  [
    "apiVersion: v1\nkind: ConfigMapList\nitems:\n- metadata: {name: a}\n- metadata: {name: B}",
    "refused",
    { line: 5, path: "metadata.name" },
  ],
  ["apiVersion: v1\nkind: List\nitems: []", "unchecked", undefined],
  [`${POD}  hostname: no`, "refused", { path: "spec.hostname" }],
  ["a: [", "refused", { severity: "error" }],
  ["words", "refused", { path: "apiVersion" }],
  [FLOW, "refused", { message: expect.stringContaining("use flowcontrol.apiserver.k8s.io/v1") }],
  [
    `kind: List\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {name: A}}`,
    "refused",
    { line: 3 },
  ],
  [`${POD}---\napiVersion: acme.io/v1\nkind: Lamp`, "unchecked", { line: 11, severity: "warning" }],
  ["# Nothing yet.", "unchecked", undefined],
])("%j is %s", async (text, outcome, finding) => {
  const verdict = await judge(text, schemas);
  expect([verdict.outcome, verdict.findings[0]]).toMatchObject([outcome, finding]);
});

test("the verdict is the chosen version's, and can be on an update", async () => {
  const text = `${POD}  resources: {}`;
  expect((await judge(text, schemas)).outcome).toBe("accepted");
  expect((await judge(text, schemasOf("1.30"))).findings).toMatchObject([
    { path: "spec.resources" },
  ]);
  expect((await judge(`${POD}  hostname: b`, schemas, POD)).outcome).toBe("refused");
});

test.each([
  [`${POD}    ima`, "imagePullPolicy", "image"],
  [`${POD}  - `, "image", "containers"],
  [`${POD}  rest`, "restartPolicy", "containers"],
  [`${POD}    ports:\n      - name: a\n        `, "containerPort", "name"],
  [`${POD}    imagePullPolicy: `, "Never", "image"],
  [`${POD}    tty: t`, "true", "Never"],
  [`${FLOW}---\n${POD}sta`, "status", "spec"],
  ["apiVersion: apps/v1\nkind: ", "Deployment", "Pod"],
  ["", "apiVersion", "spec"],
])("after %j, completion has %s and not %s", async (text, present, absent) => {
  const labels = (await complete(text, text.length, schemas)).options.map(({ label }) => label);
  expect(labels).toContain(present);
  expect(labels).not.toContain(absent);
});

test("the programs keep the comments, and lose a null that the server ignores", async () => {
  const { objects } = await judge(`${POD}    # Not yet.\n    args:\n`, schemas);
  const { Model } = programsOf(objects);
  expect([Model.includes("Not yet."), Model.includes("args")]).toEqual([true, false]);
});
