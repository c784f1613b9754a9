import assert from "node:assert/strict";
import { bin, node, write } from "../measure.mjs";

const RUNS = 3;
const CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c\ndata:\n";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const podList = (extra) => (count) =>
  `apiVersion: v1\nkind: List\nitems:\n${lines(
    count,
    (index) =>
      `- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: p${index}\n  spec:\n    containers:\n    - {name: c, image: nginx${extra}}`,
  )}`;

function misspeltFields(count) {
  const fields = (word, value) => `{${lines(count, (index) => `${word}${index}: ${value},`)}}`;
  const spec = `{type: object, properties: ${fields("prop", "{type: string}")}}`;
  return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [
{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: ${spec}}}}}]}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: ${fields("porp", "x")}}`;
}

const aliases = (count) =>
  `${CONFIG_MAP}  a: &a |\n${"    a line of a configuration file\n".repeat(3000)}${lines(count, (index) => `  k${index}: *a`)}`;

/** What is checked, the smaller size, the input, the output that it must give, and more arguments. */
const CASES = [
  ["pods in a `List`", 5000, podList(""), / 0 invalid/],
  ["pods in a `List`, as updates", 5000, podList(""), /000 updates/, "--against", "input.yaml"],
  ["pods with a repeated key each", 5000, podList(", name: c"), /000 warnings/],
  [
    "findings in one object",
    2000,
    (count) => CONFIG_MAP + lines(count, (index) => `  k${index}: 1`),
    /1 invalid/,
  ],
  ["misspelt fields in as large a schema", 300, misspeltFields, /1 valid, 1 invalid/],
  ["aliases of one long text, which a limit refuses", 1000, aliases, /1 unreadable/],
];

export function* rows() {
  for (const [what, size, make, expected, ...args] of CASES) {
    const [theirs, ours] = [size, size * 10].map((count) => {
      write("input.yaml", make(count));
      return Array.from({ length: RUNS }, () => {
        const { ms, stdout } = node([bin, "validate", "input.yaml", ...args], {
          statuses: [0, 1, 2],
        });
        assert.match(stdout, expected);
        return ms / 1000;
      });
    });
    const work = `\`validate\` of ${(size * 10).toLocaleString("en")} ${what}`;
    yield {
      work,
      unit: "s",
      ours,
      peer: `with ${size.toLocaleString("en")}`,
      theirs,
    };
  }
}
