import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith } from "../../../tests/support/run.js";

const json = JSON.stringify;
const cwd = scratch();
let tarball: string;

/** It has no package, and answers each write as npmjs does when it could not save one. */
const registry = createServer(async (request, response) => {
  if (request.method !== "PUT") return response.writeHead(404).end("{}");
  const [{ data }] = Object.values(JSON.parse(await text(request))._attachments);
  tarball = gunzipSync(Buffer.from(data, "base64")).toString();
  response.writeHead(409).end(json({ error: "Failed to save packument." }));
});
afterAll(() => registry.close());

let outcome: Awaited<ReturnType<typeof kindsmith>>;
beforeAll(async () => {
  await new Promise((resolve) => registry.listen(0, "127.0.0.1", resolve));
  const address = `//127.0.0.1:${registry.address().port}/`;
  writeFiles(cwd, {
    "package.json": json({ name: "acme", private: true, workspaces: ["packages/*"] }),
    ".changeset/config.json": "{}",
    ".changeset/kindsmith.json": json({ version: 1, include: ["tool"] }),
    npmrc: `${address}:_authToken=token`,
    "packages/tool/package.json": json({
      name: "tool",
      version: "1.0.0",
      files: ["lib"],
      main: "index.js",
      bin: { tool: "./cli.js" },
    }),
    ...Object.fromEntries(
      ["index", "cli", "lib/part", "other"].map((name) => [`packages/tool/${name}.js`, ""]),
    ),
  });
  await mustKindsmith(["changeset", "--baseline"], { cwd });
  const env = {
    PATH: process.env.PATH,
    HOME: scratch(),
    npm_config_registry: `http:${address}`,
    npm_config_userconfig: join(cwd, "npmrc"),
    npm_config_update_notifier: "false",
  };
  outcome = await kindsmith(["publish"], { cwd, env });
});

test("a write that the registry failed to save is a failure", () => {
  expect(outcome).toMatchObject({ status: 2, stdout: "" });
  expect(outcome.stderr).toContain("Failed to save packument");
});

test("main and bin are sent where files leaves them out, as npm does", () => {
  const sent = tarball.match(/(?<=package\/)[\w/]+\.js\b/g).sort();
  expect(sent).toEqual(["cli.js", "index.js", "lib/part.js"]);
});
