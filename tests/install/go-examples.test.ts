import { join } from "node:path";
import { loadApi } from "@kindsmith/core/sources/load";
import { newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import { exampleWriter } from "@kindsmith/targets/examples";
import { generate } from "@kindsmith/targets/generate/generate";
import { expect, test } from "vitest";
import { crdFolder, list, object, text, whole, widget } from "../support/crds.js";
import { everyField } from "../support/every-field.js";
import { go, gofmtComplaints, requireKubernetes } from "../support/go.js";
import { scratch, writeFiles } from "../support/paths.js";

const either = { "x-kubernetes-int-or-string": true };
const fields = {
  name: text,
  size: whole,
  on: { type: "boolean" },
  mode: { type: "string", enum: ["Fast", "Slow"] },
  port: either,
  memory: { ...either, pattern: "^[0-9.]+([KMGTPE]i|m)?$" },
  labels: { type: "object", additionalProperties: text },
  rules: list(object({ host: text })),
  extra: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
  since: { type: "string", format: "date-time" },
};
const SPECS = [
  { name: 'a "b" `c` }', size: 3, on: false, mode: "Fast", port: "http", memory: "1Gi" },
  { port: 80, labels: { a: "b" }, rules: [{ host: "c" }, {}], extra: { any: ["`"] } },
  // Go would write these two in another way, so they are decoded.
  { since: "2025-01-01T00:00:00+01:00", memory: "1024Mi" },
  { port: 5368709120 },
];

test("the site's Go examples compile, and build their manifests", async () => {
  const [source, out] = [crdFolder(widget(object(fields))), scratch()];
  const options = { "go-module": "example.com/m" };
  await generate({ sources: [source], targets: ["go"], out, options });
  const api = await loadApi([source]);
  const kind = api.kinds.find(({ resource }) => resource);
  const write = await exampleWriter("go", options);
  const manifests = SPECS.map((spec) => ({ metadata: { name: "a", labels: { b: "c" } }, spec }));
  const edition = { prefix: "", api };
  const objects = manifests.map((manifest) => {
    return { name: "m", version: "0.0.0", edition, kind, manifest };
  });
  const codes = objects.map((object) => write([object], 80).code);
  expect(codes.map((code) => code.includes("fromJSON"))).toEqual([false, false, true, true]);

  writeFiles(join(out, "go"), {
    ...Object.fromEntries(codes.map((code, n) => [`alone${n}/e.go`, `package e\n${code}\n`])),
    "print/objects.go": `package main\n${write(objects, 80).code}\n`,
    "print/main.go": `package main\nimport ("encoding/json"; "os")
      func main() { json.NewEncoder(os.Stdout).Encode([]any{aWidget, aWidget2, aWidget3, aWidget4}) }`,
  });
  await go(join(out, "go"), "build", "./...");
  expect(JSON.parse(await go(join(out, "go"), "run", "./print"))).toMatchObject(manifests);
});

test("every field of the newest minor compiles against its k8s.io/api, and comes back", {
  timeout: 15 * 60_000,
}, async () => {
  const minor = newestMinor();
  const objects = everyField(minor);
  const { code } = (await exampleWriter("go"))(objects, 80);
  const names = [...code.matchAll(/^var (\w+) = /gm)].map(([, name]) => name);
  const folder = scratch({
    "go.mod": "module example.com/m\n",
    "objects.go": `package main\n\n${code}\n`,
    "main.go": `package main

import (
\t"encoding/json"
\t"os"
)

func main() {
\tjson.NewEncoder(os.Stdout).Encode([]any{${names.join(", ")}})
}
`,
  });
  await requireKubernetes(folder, minor);
  expect(await gofmtComplaints(folder)).toBe("");
  const built = JSON.parse(await go(folder, "run", "-gcflags=k8s.io/...=-N -l -dwarf=false", "."));
  expect(built).toMatchObject(objects.map(({ manifest }) => manifest));
});
