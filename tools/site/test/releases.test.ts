import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { releasesPage } from "../src/content/releases/releases-page";
import { notesOf } from "../src/content/site";

const CHANGELOG = `# @acme/widgets

## 2.0.0

- Updated to widgets v3.

## 1.0.1

- Mends <thing>.

## 1.0.0

- First release, of widgets v1.
`;

async function siteOf(files, settings = {}) {
  const releases = ["v1", "v2", "v3", "v4"].map((version) => ({ version, sources: ["crd.json"] }));
  const root = scratch({
    "package.json": '{ "name": "root", "private": true, "workspaces": ["packages/*", "lib"] }',
    ".changeset/config.json": "{}",
    "crd.json": JSON.stringify(sampleCrd()),
    "kindsmith.config.json": JSON.stringify({
      version: 1,
      name: "@acme/widgets",
      out: "packages",
      sources: [{ name: "widgets", releases }],
      site: { packages: ["lib"] },
      ...settings,
    }),
    "packages/models/package.json": '{ "name": "@acme/widgets", "version": "2.0.0" }',
    "packages/models/CHANGELOG.md": CHANGELOG,
    "lib/package.json":
      '{ "name": "@acme/lib", "version": "0.0.0", "dependencies": { "@acme/widgets": "2.0.0" } }',
    ...files,
  });
  const warnings = [];
  const input = { config: join(root, "kindsmith.config.json") };
  const site = await loadSite(input, "/", "", { onWarning: (text) => warnings.push(text) });
  return { ...site, warnings, notes: site.all[0].editions.map(({ models }) => models.note) };
}

const WAITING = {
  ".changeset/a.md": '---\n"@acme/widgets": minor\n---\n\nUpdated to widgets v4.\n',
};

test("each version names the last release that had it, or says that none does", async () => {
  const { notes } = await siteOf(WAITING);
  expect(notes).toMatchObject([
    {
      version: "1.0.1",
      install: "npm install @acme/widgets@1.0.1",
      href: "/releases/#widgets:101",
    },
    { state: expect.stringContaining("no release is known to have v2") },
    { version: "2.0.0", state: "released" },
    { version: "2.1.0", state: "not released yet (the latest release is 2.0.0)" },
  ]);
});

test("a package that was never released is not installed by its name", async () => {
  const manifest = '{ "name": "@acme/widgets", "version": "0.0.0" }';
  const { notes } = await siteOf({ "packages/models/package.json": manifest });
  expect(notes.at(-1).install).toBe("npm install ./generated/models");
});

async function notesInLanguage(target, files) {
  const manifest = `{ "name": "@acme/widgets-${target}", "version": "2.0.0", "private": true }`;
  const released = {
    [`packages/${target}/package.json`]: manifest,
    [`packages/${target}/CHANGELOG.md`]: CHANGELOG.replace("v3", "v4"),
  };
  const { all } = await siteOf({ ...released, ...files }, { targets: ["models", target] });
  return all[0].editions.map((edition) => notesOf(edition).at(-1));
}

test("a Go module is installed by the path that it had in each release", async () => {
  const module = "github.com/acme/apis/packages/go";
  const notes = await notesInLanguage("go", { "packages/go/go.mod": `module ${module}/v2\n` });
  expect(notes.map(({ install }) => install)).toEqual([
    `go get ${module}@v1.0.1`,
    `go mod edit -replace ${module}/v2=./generated/go`,
    `go mod edit -replace ${module}/v2=./generated/go`,
    `go get ${module}/v2@v2.0.0`,
  ]);
  expect(notes[0]).toMatchObject({ name: module, href: "/releases/#widgets-go:101" });
});

test.each([
  ["python", {}, "pip install ./packages/python"],
  [
    "go",
    { "packages/go/go.mod": "module example.com/acme/widgets/v2\n" },
    "go mod edit -replace example.com/acme/widgets/v2=./packages/go",
  ],
])(
  "a %s package that no index is known to have is installed from its folder",
  async (target, files, install) => {
    const notes = await notesInLanguage(target, files);
    expect(notes.at(-1)).toMatchObject({
      version: "2.0.0",
      state: expect.stringContaining("checkout"),
      install,
    });
  },
);

test("the releases page has the next versions, and links each release to its changes", async () => {
  const { all, packages } = await siteOf(WAITING);
  const { body, contents } = releasesPage(all, packages, "/");
  expect(contents.map(({ label }) => label)).toEqual(["widgets", "@acme/lib", "@acme/widgets"]);
  const [, lib, widgets] = body.split(/(?=<h2 id="(?:lib|widgets):)/);
  expect(lib).toMatch(/version <strong>0\.0\.1<.*No version has been released yet/s);
  expect(widgets).toContain("Mends &lt;thing&gt;");
  const links = widgets
    .split("<h3")
    .slice(1)
    .map((entry) => [/id="(.*?)"/.exec(entry)[1], ...(entry.match(/v\d(?=\/changes)/g) ?? [])]);
  expect(links).toEqual([
    ["widgets:next-release", "v4"],
    ["widgets:200", "v2", "v3"],
    ["widgets:101"],
    ["widgets:100", "v1"],
  ]);
});

test("a changeset that cannot be read costs only the next version, with a warning", async () => {
  const { notes, warnings } = await siteOf({ ".changeset/a.md": "no front matter" });
  expect(warnings).toEqual([expect.stringContaining("no next versions")]);
  expect(notes.at(-1).version).toBeUndefined();
});

test.each([
  ["v3", "not released yet (the latest release is 2.0.0)"],
  ["v4", "released"],
])("with no changeset, and %s in the last release, v4 is %s", async (version, state) => {
  const changelog = CHANGELOG.replace("v3", version);
  const { notes } = await siteOf({ "packages/models/CHANGELOG.md": changelog });
  expect(notes.at(-1).state).toBe(state);
});
