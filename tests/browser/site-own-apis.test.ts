import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { script } from "../../packages/docs/test/serving";
import { sampleCrd } from "../support/crds.js";
import { cases, scratch } from "../support/paths.js";
import { mustRun } from "../support/run.js";
import { checkLinks } from "./links";
import { accessibilityFaults, byId, PHONE, targetText, useSite } from "./support";

// One build covers hostile text, users' own APIs and a base path, which is also one of the routes.
const BASE = "/manual/k8s.ref/";
const MARKUP = '<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>';

const first = join(cases, "hostile-descriptions/crd.yaml");
const second = parse(readFileSync(first, "utf8"));
const { properties } = second.spec.versions[0].schema.openAPIV3Schema.properties.spec;
properties["a.b/c d"] = { type: "string", description: MARKUP, default: MARKUP, enum: [MARKUP] };
properties.target.description += ` [x](javascript:window.ran=1) ![y](/y.png) ${MARKUP}`;

const releases = [
  { version: "v1", sources: [first] },
  { version: "v2", sources: ["./second.json"] },
];
const sources = [{ name: "prose", releases }];
const tags = Array.from({ length: 26 }, (_, n) => ({
  version: `v${n}`,
  sources: ["./widget.json"],
}));
const packages = [
  { name: "old", sources: [{ name: "old", releases: tags }], targets: ["json-schema"] },
];
const project = scratch({
  "widget.json": JSON.stringify(sampleCrd()),
  "second.json": JSON.stringify(second),
  "kindsmith.config.json": JSON.stringify({
    version: 1,
    sources,
    packages,
    targets: ["models", "pulumi"],
  }),
});
const out = join(project, "site");

beforeAll(async () => {
  const config = join(project, "kindsmith.config.json");
  const args = ["--config", config, "--out", out, "--base", BASE];
  await mustRun(process.execPath, [script("build"), ...args]);
});
const site = useSite(out);
const SWEEPER = "prose/v2/prose.example.com/v1/Sweeper/";

async function expectOnlyText(page) {
  expect(await page.locator("main").innerText()).toContain(MARKUP);
  expect(await page.locator("main :is(img, script, [href^=javascript])").count()).toBe(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
}

const AS_WRITTEN = [
  "Sweeps paths such as logs/*/old and /* anything */ below them.",
  `For example */10 * * * *. Use daily, \${interval} or one stray \` mark.`,
  "Written <bucket>/{prefix} or {{ .Name }}; a | b; size <5 & >1; </details> <!-- open",
  "First paragraph ends in a backslash \\ import this line is prose",
  "--- @deprecated is only a word here, as is C:\\users\\new. ``` a fence that never closes",
  "{a|b}",
  "<none>",
];

async function expectAsWritten(page) {
  const text = (await page.locator("main").innerText()).replace(/\s+/g, " ");
  for (const part of AS_WRITTEN) expect(text).toContain(part);
  await expectOnlyText(page);
}

test("hostile descriptions read as written in the field tree", async () => {
  const page = await site.open(SWEEPER, PHONE);
  const closed = byId(page, "spec").getByRole("button", { expanded: false });
  while ((await closed.count()) > 0) await closed.first().click();
  await expectAsWritten(page);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test.each(["models/prose.example.com/v1/", "pulumi/types/prose.example.com/v1/input/"])(
  "and in TypeDoc's reference at %s",
  async (path) => expectAsWritten(await site.open(`prose/v2/${path}`)),
);

test("and in the change notes, which lead to a field with punctuation in its name", async () => {
  const page = await site.open("prose/v2/changes/");
  await expectOnlyText(page);
  await page
    .locator(".subject li", { hasText: "a.b/c d" })
    .getByRole("link", { name: "View" })
    .click();
  await site.arrives(page, `${SWEEPER}#spec.a%2Eb%2Fc%20d`, "Sweeper");
  expect(await targetText(page)).toMatch(/a\.b\/c d.*added in v2/s);
});

test("two versions that are too old to be compared lead to a comparison that the site has", async () => {
  const page = await site.open("compare/?api=old&from=v0&to=v5");
  await page.getByRole("link", { name: "v0 to v25" }).click();
  await site.arrives(page, "compare/?api=old&from=v0&to=v25", "Compare");
  await page.getByText("0 of 0 changes").waitFor();
});

test("no link is broken under a base path", () => {
  const { checked, broken } = checkLinks(out, BASE);
  expect(broken).toEqual([]);
  expect(checked).toBeGreaterThan(50);
});
