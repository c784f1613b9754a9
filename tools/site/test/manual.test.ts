import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { copyManual, manualImages } from "../src/content/manual";
import { manualLinks } from "../src/docusaurus/manual-links";

function manualOf(files) {
  const root = scratch(files);
  const work = join(root, "work");
  return { root, work, ...copyManual(root, join(root, "docs"), work, "/base/") };
}

test("the manual opens with the README, and follows the order of its links", () => {
  const { manual } = manualOf({
    "README.md": "# k\n[z](docs/z.md) [gone](docs/gone.md) [m](docs/m.md)",
    "docs/a.md": "no title",
    "docs/m.md": "\ufeff# Em\r\n",
    "docs/z.md": "# Zed",
  });
  const position = ({ defaults }) => defaults.sidebar_position ?? Infinity;
  const ordered = manual.pages.toSorted((a, b) => position(a) - position(b));
  expect(ordered.map(({ slug }) => slug)).toEqual(["/", "/z", "/m", "/a"]);
});

test("the search finds headings at the routes that Docusaurus' conventions give", () => {
  const { articles } = manualOf({
    "README.md": "# Not the first page",
    "docs/index.md": "# Start",
    "docs/01-guides/02-install.md": "# Install\n## The `out` flag",
    "docs/01-guides/x.mdx": "---\r\ntitle: Moved\r\nslug: /there\r\n---\r\ntext",
    "docs/_part.md": "# A part",
    "docs/node_modules/a/README.md": "# A dependency",
  });
  expect(articles.map(({ label, href }) => `${label} ${href}`)).toEqual([
    "Install /base/manual/guides/install/",
    "The out flag /base/manual/guides/install/#the-out-flag",
    "Moved /base/manual/there/",
    "Start /base/manual/",
  ]);
});

test("the images that pages show or link to have addresses that follow their paths", () => {
  const { manual, root } = manualOf({
    "README.md": "![a](docs/images/a.png) [b](art/my%20logo.svg#top) ![gone](gone.png)",
    "docs/guide.md": "![c][c] ![far](https://example.com/a.png) [source](../x.ts)\n\n[c]: ../c.gif",
    ...{
      "docs/images/a.png": "",
      "art/my logo.svg": "",
      "c.gif": "",
      "x.ts": "",
      "docs/unused.png": "",
    },
  });
  expect(Object.fromEntries(manualImages(manual, "/base/"))).toEqual({
    "/base/manual/files/docs/images/a.png": join(root, "docs/images/a.png"),
    "/base/manual/files/art/my-logo.svg": join(root, "art/my logo.svg"),
    "/base/manual/files/c.gif": join(root, "c.gif"),
  });
});

test.each([
  ["docs/b.md#the-flag", "./b.md#the-flag"],
  ["docs/my%20page.md", "./my%20page.md"],
  ["README.md", "./index.md"],
  ["docs/a.png", "./../../docs/a.png"],
  ["packages/a/CHANGELOG.md", "/releases/"],
  ["https://example.com/a.md", "https://example.com/a.md"],
  ["/compare/", "/compare/"],
  ["#below", "#below"],
  ["src/x.ts", undefined],
  ["src", undefined],
])("the README's link to %s becomes %s", (url, expected) => {
  const files = ["README.md", "docs/b.md", "docs/my page.md", "docs/a.png", "src/x.ts"];
  const { manual, work } = manualOf(Object.fromEntries(files.map((path) => [path, "text"])));
  const pages = new Map(manual.pages.map((page) => [join(work, "manual", page.path), page]));
  const text = { type: "text" };
  const tree = { type: "root", children: [{ type: "link", url, children: [text] }] };
  manualLinks(manual, pages)(tree, { path: join(work, "manual/index.md") });
  expect(tree.children).toEqual([
    expected ? { type: "link", url: expected, children: [text] } : text,
  ]);
});
