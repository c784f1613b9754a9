import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { samplesIn } from "../../../tests/support/manual.js";
import { root } from "../../../tests/support/paths.js";

const require = createRequire(import.meta.url);
const program = require.resolve("yaml-language-server/bin/yaml-language-server");
const protocol = createRequire(program)("vscode-languageserver/node");

// The manual's manifest, whose first line names the schema. The server fetches no other.
const [MANIFEST] = samplesIn("docs/json-schema.md", "yaml");
const SETTINGS = {
  validate: true,
  completion: true,
  hover: true,
  schemaStore: { enable: false },
  kubernetesCRDStore: { enable: false },
};

const server = spawn(process.execPath, [program, "--stdio"]);
const connection = protocol.createProtocolConnection(
  new protocol.StreamMessageReader(server.stdout),
  new protocol.StreamMessageWriter(server.stdin),
);
const waiting = new Map();

beforeAll(async () => {
  const configured = new Promise((resolve) => {
    connection.onRequest("workspace/configuration", ({ items }) => {
      resolve();
      return items.map(({ section }) => (section === "yaml" ? SETTINGS : {}));
    });
  });
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: pathToFileURL(root).href,
    capabilities: { workspace: { configuration: true } },
  });
  await connection.sendNotification("initialized", {});
  await configured;
});

afterAll(() => {
  connection.dispose();
  server.kill();
});

/** Opens a text, in which `|` marks the cursor. */
async function open(marked) {
  const uri = pathToFileURL(join(root, `manifest-${waiting.size}.yaml`)).href;
  const lines = marked.split("|")[0].split("\n");
  const position = { line: lines.length - 1, character: lines.at(-1).length };
  const published = new Promise((resolve) => waiting.set(uri, resolve));
  const textDocument = { uri, languageId: "yaml", version: 1, text: marked.replace("|", "") };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  const problems = (await published).map(({ range, message }) => [range.start.line, message]);
  const ask = (method) => connection.sendRequest(method, { textDocument: { uri }, position });
  return { problems, ask };
}

test("it finds nothing wrong in a right manifest, nor in a custom resource beside it", async () => {
  const { problems } = await open(`${MANIFEST}---\napiVersion: example.com/v1\nkind: Widget\n`);
  expect(problems).toEqual([]);
});

test.each([
  ["replicas: 2", "replicsa: 2", /replicsa is not allowed/],
  ["replicas: 2", "replicas: two", /Expected .*integer/],
  ["Always", "Sometimes", /Valid values: "Always", "IfNotPresent", "Never"/],
])("it flags %s changed to %s, and nothing else", async (right, wrong, message) => {
  const line = MANIFEST.split("\n").findIndex((text) => text.includes(right));
  const { problems } = await open(MANIFEST.replace(right, wrong));
  expect(problems).toEqual([[line, expect.stringMatching(message)]]);
});

test.each([
  ["a field", "replicas: 2", "|", "minReadySeconds", "serviceName"],
  ["a nested field", "imagePullPolicy: Always", "|", "livenessProbe", "replicas"],
  ["an enum", "Always", "|", "IfNotPresent", "Recreate"],
  ["a kind", "Deployment", "|", "StatefulSet", "Pod"],
  ["an apiVersion", "apps/v1", "|", "batch/v1", "Deployment"],
])("it completes %s", async (_name, old, marked, offered, withheld) => {
  const { ask } = await open(MANIFEST.replace(old, marked));
  const labels = (await ask("textDocument/completion")).items.map((item) => item.label);
  expect(labels).toContain(offered);
  expect(labels).not.toContain(withheld);
});

test("it shows a field's description", async () => {
  const { ask } = await open(MANIFEST.replace("replicas", "rep|licas"));
  expect((await ask("textDocument/hover")).contents.value).toContain("Number of desired pods");
});
