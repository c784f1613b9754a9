import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { writeManual } from "../src/content/manual";
import { releasesPage } from "../src/content/releases";
import { recordingWriter } from "./support";

function manualOf(files) {
  const site = recordingWriter();
  writeManual(scratch(files), "/base/", site);
  return site;
}

test("the manual follows the README's order, and takes in pages that it does not list", () => {
  const { pages } = manualOf({
    "README.md": "# k\n[z](docs/z.md) [gone](docs/gone.md) [m](docs/m.md)",
    "docs/a.md": "no title",
    "docs/m.md": "\ufeff# Em\r\n",
    "docs/z.md": "# Zed",
  });
  const [{ links }] = pages.get("/base/manual/a/").sidebar;
  expect(links.map(({ label }) => label)).toEqual(["Overview", "Zed", "Em", "a"]);
});

test("its links lead to pages of the site, or become text", () => {
  const { pages, files } = manualOf({
    "docs/a.md": `[1](b.md#the-out-flag) [2](b.md#gone) [3](../src/x.ts) [4](https://a.io)
      ![5](images/a.png) ![6](https://a.io/a.png) <b>{x}</b>`.replace(/\s+/g, " "),
    "docs/b.md": "# B\n## The `out` flag",
    "docs/images/a.png": "png",
  });
  expect(pages.get("/base/manual/a/").body.trim()).toBe(
    '<p><a href="/base/manual/b/#the-out-flag">1</a> <a href="/base/manual/b/">2</a> 3 <a href="https://a.io">4</a> ' +
      '<img src="/base/manual/files/docs/images/a.png" alt="5"> 6 &lt;b&gt;{x}&lt;/b&gt;</p>',
  );
  expect([...files.keys()]).toEqual(["/base/manual/files/docs/images/a.png"]);
});

test("the releases page has changelogs and waiting changesets, and says where there are none", () => {
  const { body, contents } = releasesPage(
    scratch({
      "packages/a/package.json": '{ "name": "@k/a" }',
      "packages/a/CHANGELOG.md": "# @k/a\n\n## 1.0.0\n\n- Adds <thing>",
      "packages/site/package.json": '{ "name": "@k/site", "private": true }',
      "tools/b/package.json": '{ "name": "@k/b" }',
      ".changeset/README.md": "# Changesets",
      ".changeset/one.md": '---\n"@k/b": minor\n---\n\nA new flag.\n',
    }),
  );
  expect(contents.map(({ label }) => label)).toEqual(["@k/a", "@k/b"]);
  expect(body.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ")).toBe(
    " Releases @k/a 1.0.0 Adds &lt;thing&gt; @k/b Next release minor : A new flag. No version has been released yet. ",
  );
});
