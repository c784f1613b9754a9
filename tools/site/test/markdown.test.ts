import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { escaped } from "@kindsmith/core/markdown-escapes";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { caseNames, cases, scratch, writeFiles } from "../../../tests/support/paths.js";
import { kindsmith, mustKindsmith } from "../../../tests/support/run.js";
import { renderDescription } from "../src/content/text/description";
import { MarkdownDocument } from "../src/content/text/markdown";
import { rewriteTargets } from "../src/content/text/rewrite";
import { cell, code, description, table } from "../src/markdown/text";

const markdown = new MarkdownIt({ html: true });
const MARKDOWN = ["site", "--format", "markdown", "--out", "api"];
const crdOf = (name) => join(cases, name, "crd.yaml");
const pagesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .sort();

test("a description reads in Markdown as it does in HTML, and brings no markup of its own", () => {
  const pieces = [
    ..."*_`<>{}[]()!#|\\&$~-+=: \n",
    "\n\n",
    "word",
    "1.",
    "import ",
    "<b>",
    "&lt;",
    " https://a.io/b_c",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((each) => each.join(""));
  const read = (html) =>
    markdown.utils
      .unescapeAll(html.replace(/<[^>]*>/g, "").replaceAll("\\", "\\\\"))
      .replace(/\s/g, "");
  fc.assert(
    fc.property(text, (source) => {
      const html = markdown.render(description(source));
      expect(read(html)).toBe(read(renderDescription(source)));
      expect(html).not.toMatch(/<(b|img|s|hr|h\d)\b/);
      expect(html.match(/<em>/g)).toEqual(renderDescription(source).match(/<em>/g));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  "1.34 is the default, and -1 means none.",
  "-1 or #1, as in map[string]string, a > b, c < d and e | f.",
  'It matches "*", costs $5 and takes ~3 s.',
  "Set max_surge, C:\\users, R&D or 2 * 3 * 4.",
  "More info: https://example.com/api-conventions.md#spec_and_status.",
])("the description %j is written as it is", (text) => {
  expect(description(text)).toBe(text);
});

test.each([
  ["*.a.io and *.b.io", "\\*.a.io and \\*.b.io"],
  ["$(A) and $(B)", "\\$(A) and \\$(B)"],
  ["<name>/{id} &amp; _x_", "\\<name>/\\{id} \\&amp; \\_x\\_"],
  ["[a](b)", "[a\\](b)"],
  ["1. First", "1\\. First"],
  ["- item", "\\- item"],
  ["> 5", "\\> 5"],
  ["https://a.io/<name>", "https\\://a.io/\\<name>"],
  [":::tip", "\\:::tip"],
])("%j would be markup, and is escaped", (text, expected) => {
  expect(escaped(text)).toBe(expected);
});

test("a description and a pattern keep their text in a table's cell", () => {
  const piece = fc.constantFrom(..."*_`<|\\- \n", "\n\n", "word", "```\n", "1. ");
  const words = (html) =>
    markdown.utils.unescapeAll(html.replace(/<[^>]*>/g, "").replaceAll("\\", "\\\\"));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const source = pieces.join("");
      const row = [cell([description(source)]), cell([code(`a${source}a`)]), "end"];
      const cells = markdown.render(table(["a", "b", "c"], [row])).match(/<td>.*<\/td>/g);
      expect(cells[0].match(/word/g)).toEqual(renderDescription(source).match(/word/g));
      expect(words(cells[1]).replace(/\s/g, "")).toBe(`a${source}a`.replace(/\s/g, ""));
      expect(cells[2]).toBe("<td>end</td>");
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("a long line with many delimiters takes linear time", () => {
  const words = "word ".repeat(80_000);
  const start = process.cpuUsage();
  expect(description(`${words}${"a$".repeat(40_000)} ${words}`)).toContain("a\\$a\\$");
  expect(process.cpuUsage(start).user).toBeLessThan(4_000_000);
});

test("the files of awkward CRDs link to each other and to their own sections", async () => {
  const releases = [
    { version: "v1", sources: caseNames.slice(1).map(crdOf) },
    { version: "v2", sources: caseNames.map(crdOf) },
  ];
  const config = { version: 1, sources: [{ name: "cases", releases }], site: { title: "A <b>" } };
  const cwd = scratch({ "kindsmith.config.json": JSON.stringify(config) });
  await mustKindsmith(MARKDOWN, { cwd });
  const pages = pagesIn(join(cwd, "api"));
  expect(pages).toEqual(
    expect.arrayContaining(["README.md", "cases/README.md", "cases/v2/changes.md"]),
  );
  let followed = 0;
  for (const page of pages) {
    const text = readFileSync(join(cwd, "api", page), "utf8");
    const ours = text.replace(/<br \/>|<\/?code>/g, "");
    expect(markdown.render(ours), page).toBe(new MarkdownIt().render(ours));
    rewriteTargets(text, ({ url }) => {
      if (/^https?:/.test(url)) return url;
      followed++;
      const [path, anchor] = decodeURI(url).split("#");
      const linked = path ? readFileSync(join(cwd, "api", dirname(page), path), "utf8") : text;
      const anchors = new MarkdownDocument(linked).headings.map(({ href }) => href);
      if (anchor) expect(anchors, `${page} -> ${url}`).toContain(`#${anchor}`);
      return url;
    });
  }
  expect(followed).toBeGreaterThan(50);
});

test("a kind shows the user's example, and a refused one gets a warning", async () => {
  const widget = (size) =>
    `apiVersion: acme.io/v1\nkind: Widget\nmetadata: {name: mine}\nspec: {size: ${size}} # In metres.\n`;
  const cwd = scratch({
    "crd.json": JSON.stringify(sampleCrd()),
    "samples/kustomization.yaml": "resources: [a/widget.yaml]\n",
    "samples/a/widget.yaml": widget(7),
    "kindsmith.config.json": JSON.stringify({
      version: 1,
      name: "@acme/widgets",
      sources: ["crd.json"],
      site: { examples: "samples" },
    }),
  });
  expect((await mustKindsmith(MARKDOWN, { cwd })).stderr).toBe("");
  const page = readFileSync(join(cwd, "api/widgets/current/acme.io/v1/Widget.md"), "utf8");
  expect(page).toMatch(/name: mine.*size: 7} # In metres.*## `spec`.*\| `size`.* \| `integer` \|/s);
  writeFiles(cwd, { "samples/a/widget.yaml": widget("big") });
  expect((await mustKindsmith(MARKDOWN, { cwd })).stderr).toMatch(
    /no example of acme.io\/v1 Widget is valid.*spec\.size/,
  );
  writeFiles(cwd, { "samples/a/widget.yaml": widget(7).replace("Widget", "widget") });
  expect((await mustKindsmith(MARKDOWN, { cwd })).stderr).toMatch(
    /an example of acme.io\/v1 has the kind "widget", which no version/,
  );
});

test("an introduction is read as Windows saves it, and another encoding is refused", async () => {
  const site = { title: "Acme", introduction: "intro.md" };
  const cwd = scratch({
    "crd.json": JSON.stringify(sampleCrd()),
    "intro.md": "\ufeff---\r\ntitle: x\r\n---\r\n# Gone\r\n\r\nA café.\r\nAnd more.\r\n",
    "kindsmith.config.json": JSON.stringify({ version: 1, sources: ["crd.json"], site }),
  });
  await mustKindsmith(MARKDOWN, { cwd });
  expect(readFileSync(join(cwd, "api/README.md"), "utf8")).toMatch(
    /^# Acme\n\nA café.\nAnd more.\n\n- /,
  );
  writeFileSync(join(cwd, "intro.md"), "A café.", "latin1");
  const { status, stderr } = await kindsmith(MARKDOWN, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/intro\.md:1: .*as UTF-8/)]);
});

test("a new build removes its old files, keeps the user's, and overwrites none of those", async () => {
  const cwd = scratch({ "crd.json": JSON.stringify(sampleCrd()), "api/.git": "elsewhere" });
  const build = (name) => kindsmith([...MARKDOWN, "crd.json", "--name", name], { cwd });
  await build("one");
  writeFiles(cwd, { "api/notes.md": "mine", "api/three/README.md": "mine too" });
  await build("two");
  const listing = [".git", "README.md", "kindsmith-site.json", "notes.md", "three", "two"];
  expect(readdirSync(join(cwd, "api")).sort()).toEqual(listing);
  const { status, stderr } = await build("three");
  expect([status, readdirSync(join(cwd, "api")).sort()]).toEqual([2, listing]);
  expect(stderr).toMatch(/three.README\.md.*will not overwrite/);
});

test.each([
  [{ titel: "x" }, /:1:\d+.*unknown setting/],
  [{ logo: "gone.svg" }, /gone\.svg, which does not exist/],
  [{ url: "https://example.com/docs" }, /an origin.*--base/],
  [{ links: [{ label: "a", href: "a.html" }] }, /a web or mail address/],
])("the setting %j is refused", async (site, message) => {
  const cwd = scratch({
    "kindsmith.config.json": JSON.stringify({ version: 1, sources: ["1.34"], site }),
  });
  const { status, stderr } = await kindsmith(MARKDOWN, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(join(cwd, "api"))).toBe(false);
});

test("a note links to its field, and the introduction to what a site generator is given", async () => {
  const crd = sampleCrd();
  const before = JSON.stringify(crd);
  crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.hue = { type: "string" };
  const releases = ["v1", "v2"].map((version) => ({ version, sources: [`${version}.json`] }));
  const site = { introduction: "README.md" };
  const cwd = scratch({
    "v1.json": before,
    "v2.json": JSON.stringify(crd),
    "logo.svg": "art",
    "docs/guide.md": "# Guide",
    "README.md": '<img src="logo.svg"> [a](docs/guide.md) [b](v1.json) [c](/w/latest/) {d}',
    "kindsmith.config.json": JSON.stringify({
      version: 1,
      sources: [{ name: "w", releases }],
      site,
    }),
  });
  const build = (...more) =>
    mustKindsmith([...MARKDOWN.slice(0, -1), "docs/api", ...more], { cwd });
  const read = (path) => readFileSync(join(cwd, "docs/api", path), "utf8");
  await build();
  expect(read("w/v2/changes.md")).toContain("- [`spec.hue`](./acme.io/v1/Widget.md#spec): New");
  expect([read("files/logo.svg"), read("README.md").split("\n")[2]]).toEqual([
    "art",
    '<img src="./files/logo.svg" /> [a](../guide.md) b [c](./w/v2/README.md) \\{d}',
  ]);
  await build("--one-file");
  expect(pagesIn(join(cwd, "docs/api"))).toEqual(["README.md"]);
  expect(read("README.md")).toMatch(
    /\(#widget-acmeiov1\).*\n## Widget.*\n### `Widget.spec`.*`hue`/s,
  );
});

test("in one file, kinds share the table of a type, which leads to its rules", async () => {
  const crdOf = (kind, size) => {
    const crd = JSON.parse(
      JSON.stringify(sampleCrd())
        .replaceAll("Widget", kind)
        .replaceAll("widget", kind.toLowerCase()),
    );
    const rules = [{ rule: "self.cpu > 0" }];
    const pod = {
      type: "object",
      properties: { cpu: { type: "integer" } },
      "x-kubernetes-validations": rules,
    };
    const disk = { type: "object", properties: { size } };
    crd.spec.versions[0].schema.openAPIV3Schema.properties.spec = {
      type: "object",
      properties: { pod, disk },
    };
    return JSON.stringify(crd);
  };
  const cwd = scratch({
    "crds/a.json": crdOf("Apple", { type: "integer" }),
    "crds/b.json": crdOf("Berry", { type: "integer", maximum: 9 }),
  });
  await mustKindsmith([...MARKDOWN, "crds", "--one-file"], { cwd });
  const text = readFileSync(join(cwd, "api/README.md"), "utf8");
  expect(text.match(/(?<=^### `)\w+\.spec\..*(?=`)/gm)).toEqual([
    "Apple.spec.disk",
    "Apple.spec.pod",
    "Berry.spec.disk",
  ]);
  expect(text).toContain("Also at `Berry.spec.pod`. It has [1 rule](#rules).");
  expect(text.split("### `Berry.spec`")[1]).toContain("| `pod` | [`object`](#applespecpod) |");
  const anchors = new MarkdownDocument(text).headings.map(({ href }) => href);
  expect(anchors).toEqual(expect.arrayContaining(text.match(/(?<=\]\()#[^)]+/g)));
});
