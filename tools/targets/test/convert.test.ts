import { runInNewContext } from "node:vm";
import { embeddedMinors, embeddedSchemas } from "@kindsmith/core/sources/snapshot/embedded";
import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
import { commentsOf } from "@kindsmith/targets/convert/program";
import { typedValue } from "@kindsmith/targets/convert/typed-value";
import { example as go } from "@kindsmith/targets/go/example";
import { variableNames } from "@kindsmith/targets/kit/example";
import { expect, test } from "vitest";
import { bundle } from "../../../tests/support/bundle.js";
import { everyField } from "../../../tests/support/every-field.js";

const api = embeddedSchemas("1.34");

test("manifests become a program in each language without Node", async () => {
  const script = await bundle(`
    import { parseYamlDocuments } from "@kindsmith/runtime/yaml";
    import { commentsOf, programOf } from "@kindsmith/targets/convert/program";
    import { example as go } from "@kindsmith/targets/go/example";
    import { example as models } from "@kindsmith/targets/models/example";
    import { example as pulumi } from "@kindsmith/targets/pulumi/example";
    import { example as python } from "@kindsmith/targets/python/example";
    const documents = parseYamlDocuments(text);
    const [comments] = commentsOf(text, documents);
    const object = { ...JSON.parse(home), manifest: documents[0].value, comments };
    globalThis.codes = [go, models, pulumi, python].map((write) => programOf(write, [object], 80).code);`);
  const kind = api.kinds.find(({ type }) => type === "core/v1/ConfigMap");
  const home = JSON.stringify({ name: "k", options: {}, edition: { prefix: "v1.34", api }, kind });
  const text = "apiVersion: v1\nkind: ConfigMap\nimmutable: true # for good\ndata:\n";
  const page = { home, text, TextDecoder, TextEncoder };
  runInNewContext(script, page);
  expect(page.codes.map((code) => code.slice(code.indexOf(" = ") + 3))).toEqual([
    '&corev1.ConfigMap{\n\tTypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},\n\t// for good\n\tImmutable: ptr.To(true),\n}',
    "new V1ConfigMap({\n  immutable: true, // for good\n});",
    'new ConfigMap("example", {\n  immutable: true, // for good\n});',
    '{\n    "apiVersion": "v1",\n    "kind": "ConfigMap",\n    "immutable": True,  # for good\n}',
  ]);
});

test.each(embeddedMinors())("Go has a typed literal for every field of %s", (minor) => {
  const { code } = go(everyField(minor), 80, true);
  expect(code).toContain(`k8s.io/api v0.${minor.slice(2)}.\npackage manifests`);
  expect(code.match(/.*(fromJSON|Unstructured).*/g)).toBeNull();
  expect(code).toMatch(/Protocol: +corev1.ProtocolSCTP,/);
});

const listed = ({ inside = [], ...own }, path) => [
  ...Object.entries(own).map(([side, text]) => `${text} ${side} ${path}`),
  ...[...inside].flatMap(([key, each]) => listed(each, `${path}.${key}`)),
];

test.each([
  ["# x\n# y\n---\na: 1", ["x\ny above 0"]],
  ["a: 1\n# x\n---\n# y\nb: 1\n# z", ["x below 0", "y above 1", "z below 1"]],
  ["a: 1\n--- # x\nb: 1", ["x above 1"]],
  ["\ufeffa: 1 # x\r\n# y\r\nb: 2\r\n", ["x beside 0.a", "y above 0.b"]],
  ["a:\n  b: 1\n  # x\nc: 1", ["x below 0.a.b"]],
  ["a:\n# x\n- b: 1 # y\n- 2 # z", ["x above 0.a.0", "y beside 0.a.0.b", "z beside 0.a.1"]],
  ["a: [1, {b: 2}] # x", ["x beside 0.a"]],
  ["a: | # x\n  # text\nb: '\n  # text'\nc: d#e", ["x beside 0.a"]],
  ["a: &a\n  b: 1 # x\nc: *a\n# y\nd: 1", ["x beside 0.a.b", "y above 0.d"]],
])("the comments of %j go to the values that they speak of", (text, expected) => {
  expect(commentsOf(text, parseYamlDocuments(text)).flatMap(listed)).toEqual(expected);
});

test.each([
  ["core/v1/Container", { name: "a", env: null, args: [null] }, { name: "a", args: [""] }],
  ["core/v1/Container", { name: "a", imagePullPolicy: "" }, { name: "a" }],
  ["core/v1/ConfigMap", { data: { a: null } }, { data: { a: "" } }],
  ["core/v1/HTTPHeader", { name: "a" }, { name: "a", value: "" }],
])("a %s that only the server takes becomes one that its type takes", (id, given, typed) => {
  expect(typedValue(api, { type: "ref", id }, given)).toEqual(typed);
});

test.each([
  [["HTTPRoute web"], ["httpRoute"]],
  [["Function f"], ["functionObject"]],
  [
    ["ConfigMap app-config", "Service web-service", "Service 3", "Service web", "Pod p"],
    ["appConfigMap", "webService", "service", "webService2", "pPod"],
  ],
  [
    ["Service web shop", "Service web blog", "Service db shop", "Pod p a", "Pod p a", "Pod p a"],
    ["shopWebService", "blogWebService", "dbService", "pPod", "pPod2", "pPod3"],
  ],
])("the variables for %j", (given, expected) => {
  const objects = given
    .map((text) => text.split(" "))
    .map(([kind, name, namespace]) => ({
      kind: { kind },
      manifest: { metadata: { name, namespace } },
    }));
  expect(variableNames(objects, ["function"])).toEqual(expected);
});
