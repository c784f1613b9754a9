import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { releaseNotesHtml } from "../src/content/releases/release-notes";
import { addReleasePages } from "../src/content/releases/release-pages";
import { notesOf } from "../src/content/site";
import { SiteContent } from "../src/content/site-content";

const CHANGELOG = `# @acme/widgets

## 2.0.0

- Updated to widgets v3.

## 1.0.1

- Mends <thing>.

## 1.0.0

- First release, of widgets v1.
`;

const DAY = "2025-03-04T12:00:00Z";

async function siteOf(files, settings = {}, tags = []) {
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
  const env = { ...process.env, GIT_COMMITTER_DATE: DAY, GIT_AUTHOR_DATE: DAY };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@localhost", ...args], {
      cwd: root,
      env,
      stdio: "pipe",
    });
  git("init");
  git("add", ".");
  git("commit", "-m", "First");
  for (const tag of tags) git("tag", tag);
  const warnings = [];
  const input = { config: join(root, "kindsmith.config.json") };
  const site = await loadSite(input, "/", "", { onWarning: (text) => warnings.push(text) });
  return { ...site, warnings, notes: site.all[0].editions.map(({ models }) => models.note) };
}

const WAITING = {
  ".changeset/a.md": '---\n"@acme/widgets": minor\n---\n\nUpdated to widgets v4.\n',
};

test("each version names the last release that had it, or says that none does", async () => {
  const { notes } = await siteOf(WAITING, {}, ["@acme/widgets@1.0.1"]);
  expect(notes).toMatchObject([
    {
      version: "1.0.1",
      install: "npm install @acme/widgets@1.0.1",
      href: "/releases/acme-widgets/1.0.1/",
    },
    { state: expect.stringContaining("no release is known to have v2") },
    { version: "2.0.0", state: "released", install: undefined },
    { version: "2.1.0", state: "not released yet (the latest release is 2.0.0)" },
  ]);
});

test.each([
  ['"version": "0.0.0"', {}, "not released yet"],
  ['"version": "2.0.0", "private": true', {}, "released"],
  ['"version": "2.0.0"', { out: undefined }, undefined],
])("a package with %s and the settings %j has no install line", async (fields, settings, state) => {
  const files = {
    "packages/models/package.json": `{ "name": "@acme/widgets", ${fields} }`,
    "packages/models/CHANGELOG.md": CHANGELOG.replace("v3", "v4"),
  };
  const note = (await siteOf(files, settings, ["@acme/widgets@2.0.0"])).notes.at(-1);
  expect([note?.state, note?.install]).toEqual([state, undefined]);
});

async function notesInLanguage(target, files) {
  const manifest = `{ "name": "@acme/widgets-${target}", "version": "2.0.0", "private": true }`;
  const released = {
    [`packages/${target}/package.json`]: manifest,
    [`packages/${target}/CHANGELOG.md`]: CHANGELOG.replace("v3", "v4"),
  };
  const { all } = await siteOf({ ...released, ...files }, { targets: ["models", target] }, [
    "packages/go/v1.0.1",
    "packages/go/v2.0.0",
  ]);
  return all[0].editions.map((edition) => notesOf(edition).at(-1));
}

test("a Go module is installed by the path that it had in each release", async () => {
  const module = "github.com/acme/apis/packages/go";
  const notes = await notesInLanguage("go", { "packages/go/go.mod": `module ${module}/v2\n` });
  expect(notes.map(({ install }) => install)).toEqual([
    `go get ${module}@v1.0.1`,
    undefined,
    undefined,
    `go get ${module}/v2@v2.0.0`,
  ]);
  expect(notes[0]).toMatchObject({ name: module, href: "/releases/acme-widgets-go/1.0.1/" });
});

test.each([
  ["python", { "packages/python/pyproject.toml": "" }, "pip install ./packages/python"],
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

test.each([
  ["python", { "packages/python/pyproject.toml": "", "packages/python/dist/acme/v1.py": "" }],
  ["go", { "packages/go/go.mod": "module example.com/widgets\n", "packages/go/v1/types.go": "" }],
])(
  "a %s package is not installed from a checkout that would lack its code",
  async (target, files) => {
    const installIf = async (ignored) =>
      (await notesInLanguage(target, { ...files, ".gitignore": ignored })).at(-1).install;
    expect(await installIf("node_modules\n")).toContain(`./packages/${target}`);
    expect(await installIf("dist\n*.go\n")).toBeUndefined();
  },
);

test("each package and each release has a page, with its date and a link to its changes", async () => {
  const content = new SiteContent();
  addReleasePages(await siteOf(WAITING), content);
  const pageAt = (path) => content.pages.get(`/releases/${path}`).data();
  const labels = pageAt("").contents.map(({ label }) => label);
  expect(labels).toEqual(["widgets", "@acme/lib", "@acme/widgets"]);
  expect(pageAt("acme-lib/").body).toMatch(/0\.0\.1<.*Not released yet/s);
  expect(pageAt("acme-widgets/1.0.1/")).toMatchObject({
    title: "@acme/widgets 1.0.1",
    project: "widgets",
    body: expect.stringMatching(/2025-03-04.*Mends &lt;thing&gt;/s),
  });
  const brought = (path) => pageAt(`acme-widgets/${path}/`).body.match(/v\d(?=\/changes)/g);
  expect(["next", "2.0.0", "1.0.1", "1.0.0"].map(brought)).toEqual([
    ["v4"],
    ["v2", "v3"],
    null,
    ["v1"],
  ]);
});

test("a release's own features come before the notes on its API, and long ones start closed", () => {
  const notes = `### Minor Changes\n\n- 0fd7b70: Added Kubernetes 1.35.\n${"  - A field.\n".repeat(40)}- e5cdeb3: A client.`;
  expect(releaseNotesHtml(notes)).toMatch(
    /Minor.*<li>A client.*Added Kubernetes.*<details>.*A field/s,
  );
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
