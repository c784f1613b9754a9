import fs, { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { MARKER, replaceSite } from "../src/build/output-folder";

const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => path !== MARKER && fs.statSync(join(folder, path)).isFile())
      .map((path) => [path, readFileSync(join(folder, path), "utf8")]),
  );
const FIRST = { "index.html": "one", "a/index.html": "a", "b/index.html": "b" };
const SECOND = { "index.html": "two", "a/index.html": "a2" };

async function builtSite() {
  const out = scratch();
  await replaceSite(scratch(FIRST), out, "/");
  return out;
}

test("an edited page is not overwritten, nor removed", async () => {
  const out = await builtSite();
  writeFiles(out, { "a/index.html": "mine", "b/index.html": "mine too" });
  const before = contentsOf(out);
  await expect(replaceSite(scratch(SECOND), out, "/")).rejects.toThrow(/a.index.html.*will not/);
  expect(contentsOf(out)).toEqual(before);
  rmSync(join(out, "a/index.html"));
  await replaceSite(scratch(SECOND), out, "/");
  expect(contentsOf(out)).toEqual({ ...SECOND, "b/index.html": "mine too" });
});

test.each(["a", "a/index.html"])("nothing is written through the link %s", async (path) => {
  const [out, outside] = [await builtSite(), scratch(FIRST)];
  rmSync(join(out, path), { recursive: true });
  symlinkSync(join(outside, path), join(out, path));
  await expect(replaceSite(scratch(SECOND), out, "/")).rejects.toThrow("symbolic link");
  expect(contentsOf(outside)).toEqual(FIRST);
});

test("a full disk leaves the earlier site whole", async () => {
  const [out, built] = [await builtSite(), scratch(SECOND)];
  const { writeFileSync } = fs;
  const spy = vi.spyOn(fs, "writeFileSync").mockImplementation((file, content, options) => {
    if (String(content) !== "two") return writeFileSync(file, content, options);
    throw Object.assign(new Error("full"), { code: "ENOSPC", syscall: "write" });
  });
  onTestFinished(() => spy.mockRestore());
  await expect(replaceSite(built, out, "/")).rejects.toThrow("no space");
  expect(contentsOf(out)).toEqual(FIRST);
});

const PAGE = '<script src="/ref/assets/js/runtime~main.0a1b2c3d.js" defer></script>';
const RELEASED = {
  "index.html": PAGE,
  "v1.30/index.html": PAGE,
  "v1.30/search.json": '{"version":1,"kinds":[]}',
  "v1.30/since/1.31.json": '{"version":1,"from":"1.31"}',
  "assets/js/runtime~main.0a1b2c3d.js": "code",
};
const USERS = {
  CNAME: "example.com",
  ".nojekyll": "mine",
  "google123.html": "<p>mine</p>",
  "assets/css/own.css": "mine",
  "data/search.json": "[]",
};

test.each([
  ["1.0.0", {}],
  ["1.2.0", { files: Object.keys(RELEASED) }],
])("a site of release %s is updated, and keeps the user's files", async (_, more) => {
  const marker = JSON.stringify({ version: 1, base: "/ref/", ...more });
  const out = scratch({ ...RELEASED, ...USERS, [MARKER]: marker });
  await replaceSite(scratch({ ...SECOND, ".nojekyll": "" }), out, "/ref/");
  expect(contentsOf(out)).toEqual({ ...SECOND, ...USERS });
});
