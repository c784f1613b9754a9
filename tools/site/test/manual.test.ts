import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sampleCrd } from "../../../tests/support/crds.js";
import { scratch } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { describeSite } from "../src/content/describe-site";
import { copyManual, readManual } from "../src/content/manual";
import { SymbolTable } from "../src/content/reference/symbol-table";
import { own } from "./support";

function manualOf(files) {
  const root = scratch(files);
  return readManual(root, join(root, "docs"), "/base/");
}

test("the manual opens with the README, and follows the order of its links", () => {
  const pages = manualOf({
    "README.md": "# k\n[z](docs/z.md) [gone](docs/gone.md) [m](docs/m.md)",
    "docs/a.md": "no title",
    "docs/m.md": "\ufeff# Em\r\n",
    "docs/z.md": "# Zed",
  });
  const position = ({ defaults }) => defaults.sidebar_position ?? Infinity;
  const ordered = pages.toSorted((a, b) => position(a) - position(b));
  expect(ordered.map(({ slug }) => slug)).toEqual(["/", "/z", "/m", "/a"]);
});

test("the search finds sections at the routes that Docusaurus' conventions give", () => {
  const articles = manualOf({
    "README.md": "# Not the first page",
    "docs/index.md": "# Start",
    "docs/01-guides/02-install.md": "# Install\n## The `out` flag\nNames a\n**folder**.",
    "docs/01-guides/x.mdx": "---\r\ntitle: Moved\r\nslug: /there\r\n---\r\ntext",
    "docs/_part.md": "# A part",
    "docs/node_modules/a/README.md": "# A dependency",
  }).flatMap((page) => page.articles);
  expect(articles.map(({ label, href }) => `${label} ${href}`)).toEqual([
    "Install /base/manual/guides/install/",
    "The out flag /base/manual/guides/install/#the-out-flag",
    "Moved /base/manual/there/",
    "Start /base/manual/",
  ]);
  expect(articles[1].text).toBe("Names a folder.");
});

/** The project has the name of the base path, as one on GitHub Pages does. */
async function siteWith(readme, settings = {}) {
  const config = {
    version: 1,
    name: "ops",
    sources: ["crd.json"],
    site: { docs: "docs", ...settings },
  };
  const root = scratch({
    "kindsmith.config.json": JSON.stringify(config),
    "crd.json": JSON.stringify(sampleCrd()),
    "README.md": readme,
    "CHANGELOG.md": "# Log\n\n## 1.0.0\n\nBorn.\n",
    "docs/b.md": "# B\n## The flag",
    ...Object.fromEntries(
      ["docs/my page.md", "art/my logo.svg", "src/x.ts"].map((path) => [path, "x"]),
    ),
  });
  const site = await loadSite({ config: join(root, "kindsmith.config.json") }, "/ops/", "", {});
  return { root, ...describeSite(site, { symbols: new SymbolTable([]), libraries: [] }, true) };
}

const LOGO = "/ops/manual/files/art/my-logo.svg";

test.each([
  ["[a](docs/b.md#the-flag)", "[a](/ops/manual/b/#the-flag)"],
  ["[*a*](docs/my%20page.md 'T')", '[*a*](/ops/manual/my-page/ "T")'],
  ["[a](/docs/b.md)", "[a](/ops/manual/b/)"],
  ["[a][r]\n\n[r]: README.md", "[a](/ops/manual/)\n\n"],
  ["[![a](<art/my logo.svg>)](src)", `![a](pathname://${LOGO})`],
  ['<img src="art/my logo.svg" width=9>', `<img src="${LOGO}" width=9>`],
  [
    "x <a href='docs/b.md'>a</a> <a href='src/x.ts'>b</a>",
    'x <a href="/ops/manual/b/">a</a> <a>b</a>',
  ],
  ["[a](CHANGELOG.md)", "[a](/ops/releases/changelog/)"],
  ["[a](/ops/current/)", "[a](/ops/ops/current/)"],
  ["[a](/ops/latest/acme.io/v1/Widget#spec)", "[a](/ops/ops/current/acme.io/v1/Widget/#spec)"],
  ["[a](/compare/?to=v1) [b](/llms.txt)", "[a](/ops/compare/?to=v1) [b](pathname:///ops/llms.txt)"],
  ["[a](src/x.ts) [b](../../issues)", "a b"],
  ["[a](https://example.com/a.md) `[b](c)` <!-- <a href=d> -->", undefined],
  ["```\n[a](gone.md)\n```\nSo[^1].\n\n[^1]: gone", undefined],
])("in the README, %j becomes %j", async (text, expected = text) => {
  expect((await siteWith(text)).manual[0].text).toBe(expected);
});

test.each(["gone.md", "docs/b.md#gone", "#gone", "/ops/v9/", "gone.png"])(
  "the dead link %s fails the build",
  async (url) => {
    await expect(siteWith(`# Hi\n\n[a](${url})`)).rejects.toThrow(
      `README.md:3: ${url} leads to no`,
    );
  },
);

test("so does one in the introduction or in the navigation bar", async () => {
  const settings = { introduction: "[a](one.md)", links: [{ label: "b", href: "/two/" }] };
  await expect(siteWith("", settings)).rejects.toThrow(
    /config.json: one.md leads.*\n.*\/two\/ leads/,
  );
});

test("the introduction keeps its images and links, and a linked changelog has a page", async () => {
  const introduction = "![a](art/my%20logo.svg) [b](CHANGELOG.md)\n\n> [!TIP]\n> Go.";
  const { content } = await siteWith("", { introduction });
  expect(content.pages.get("/ops/").data().introduction).toMatch(
    new RegExp(`<img src="${LOGO}".*href="/ops/releases/changelog/".*class="notice".*Go`, "s"),
  );
  expect(String(content.files.get(LOGO)())).toBe("x");
  expect(content.pages.get("/ops/releases/changelog/").data().body).toContain("Born.");
});

test("GitHub's alerts become admonitions", async () => {
  const { root, manual } = await siteWith("> [!WARNING]\n> Hot.\n>\n> Very.\n\n> Plain.");
  copyManual(join(root, "docs"), manual, join(root, "copy"));
  expect(readFileSync(join(root, "copy/index.md"), "utf8")).toBe(
    ":::warning\n\nHot.\n\nVery.\n\n:::\n\n> Plain.",
  );
});

test("kindsmith's own manual has no dead link", () => {
  const { manual } = describeSite(own, { symbols: new SymbolTable([]), libraries: [] }, true);
  expect(manual.length).toBeGreaterThan(10);
});
