import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { run } from "../../../tests/support/run.js";
import { script, serve } from "./serving";

const builtSite = () =>
  scratch({
    "kindsmith-site.json": '{ "version": 1, "base": "/ref/" }',
    "v1.34/index.html": "kinds",
    "404.html": "nothing",
  });

test("the server keeps to loopback and the base path, and gives way on a taken port", async () => {
  const folder = builtSite();
  const first = await serve(folder);
  onTestFinished(first.stop);
  const second = await serve(folder, new URL(first.url).port);
  onTestFinished(second.stop);
  expect(second.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/ref\/$/);
  expect(second.url).not.toBe(first.url);

  const page = await fetch(`${second.url}v1.34`);
  expect([page.url, await page.text()]).toEqual([`${second.url}v1.34/`, "kinds"]);
  for (const path of ["/v1.34/", "/ref/gone/", "/ref/%zz"]) {
    const response = await fetch(new URL(path, second.url));
    expect([response.status, await response.text()]).toEqual([404, "nothing"]);
  }
});

const build = (...args) => run(process.execPath, [script("build"), ...args]);

test("the build leaves a folder alone that is not a site", async () => {
  const folder = scratch({ "notes.txt": "mine" });
  const { status, stderr } = await build("--out", folder);
  expect([status, readdirSync(folder)]).toEqual([2, ["notes.txt"]]);
  expect(stderr).toContain("not the site's");
});

test.each([
  ["a missing source", "mine", /gone\.yaml/],
  ["a name that is one of the site's routes", "manual", /already has pages under that name/],
])("%s gets one message, and the earlier site stays", async (_case, name, message) => {
  const sources = [{ name, releases: [{ version: "v1", sources: ["./gone.yaml"] }] }];
  const config = join(scratch({ "k.json": JSON.stringify({ version: 1, sources }) }), "k.json");
  const out = builtSite();
  const { status, stderr } = await build("--config", config, "--out", out);
  expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(message)]);
  expect(status).toBe(2);
  expect(readFileSync(join(out, "v1.34/index.html"), "utf8")).toBe("kinds");
});
