import fs from "node:fs";
import { join } from "node:path";
import { GENERATED_NOTICE } from "@kindsmith/core/output/output-file";
import { changesTo, writePackages } from "@kindsmith/core/output/package-folder";
import { afterEach, expect, test, vi } from "vitest";
import { scratch, writeFiles } from "../../../tests/support/paths.js";

afterEach(() => vi.restoreAllMocks());

const code = (text) => `// ${GENERATED_NOTICE}\n${text}\n`;
const output = (folder, files, sweep) => ({
  folder,
  sweep,
  files: Object.entries(files).map(([path, content]) => ({ path, content })),
});
const write = async (...args) => (await writePackages([output(...args)]))[0];

/** Every file's content, and `true` for every folder. */
const treeOf = (folder) =>
  Object.fromEntries(
    fs.readdirSync(folder, { recursive: true }).map((path) => {
      const file = join(folder, path);
      return [path, fs.statSync(file).isDirectory() || fs.readFileSync(file, "utf8")];
    }),
  );
const contentOf = (folder) => ({ ...treeOf(folder), ".kindsmith.json": undefined });

const first = {
  "dist/a/x.js": code("1"),
  "dist/b/y.json": "{}",
  "dist/z.js": code("z"),
  "top.js": code("1"),
};
const second = {
  "dist/a/x.js": code("2"),
  "dist/c/n.js": code("n"),
  "dist/z.js": code("z"),
  "top.js": code("2"),
};

test("an update adds, changes and removes generated files, and touches no other", async () => {
  const folder = scratch();
  await write(folder, first);
  fs.utimesSync(join(folder, "dist/z.js"), 1, 1);
  const changes = await write(folder, second);
  expect(changes.map(({ change, path }) => `${change} ${path}`).sort()).toEqual([
    "added dist/c/n.js",
    "changed .kindsmith.json",
    "changed dist/a/x.js",
    "changed top.js",
    "removed dist/b/y.json",
  ]);
  expect(contentOf(folder)).toEqual({ ...second, dist: true, "dist/a": true, "dist/c": true });
  expect(fs.statSync(join(folder, "dist/z.js")).mtimeMs).toBe(1000);
  expect(await write(folder, second)).toEqual([]);
});

test("the user's files stay, also among generated ones and at their former paths", async () => {
  const folder = scratch();
  await write(folder, { ...first, "README.md": code("ours") });
  const mine = {
    "dist/a/mine.js": "a",
    "dist/b/y.json": "[]",
    "dist/copy.js": code("c"),
    "README.md": "mine",
  };
  writeFiles(folder, mine);
  await write(folder, { ...second, "README.md": code("ours") });
  expect(contentOf(folder)).toMatchObject({ ...second, ...mine });
});

test.each([
  [
    "a file of the user's",
    { "dist/c/n.js": "mine" },
    "dist/c/n.js: kindsmith did not write this file",
  ],
  [
    "a generated file that was replaced",
    { "top.js": "mine" },
    "top.js: kindsmith did not write this file",
  ],
  [
    "a file where a folder goes",
    { "dist/c": "mine" },
    "dist/c: is in the way of a generated folder",
  ],
  [
    "a folder where a file goes",
    { "dist/c/n.js/a": "" },
    "n.js: is in the way of a generated file",
  ],
  ["a newer record", { ".kindsmith.json": '{"version": 2}' }, "upgrade kindsmith"],
  ["a run in progress", { [`.kindsmith-staging-${process.ppid}/a`]: "" }, "another run is writing"],
])("%s stops all packages", async (_, files, message) => {
  const out = scratch();
  const both = (content) =>
    writePackages(["p", "q"].map((name) => output(join(out, name), content)));
  await both(first);
  writeFiles(join(out, "q"), files);
  const before = treeOf(out);
  await expect(both(second)).rejects.toThrow(message);
  expect(treeOf(out)).toEqual(before);
});

test("a failure at any step leaves every package as it was", async () => {
  const out = scratch();
  await writePackages([output(join(out, "p"), first), output(join(out, "q"), first)]);
  writeFiles(out, { "q/dist/mine": "" });
  const before = treeOf(out);
  const update = () =>
    writePackages(["p", "q", "new/r"].map((name) => output(join(out, name), second)));
  let [calls, failing] = [0, 0];
  for (const name of ["writeFileSync", "renameSync"]) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      if (calls++ === failing) throw Object.assign(new Error(), { code: "ENOSPC", syscall: name });
      return real(...args);
    });
  }
  for (; ; failing++) {
    calls = 0;
    const error = await update().then(
      () => undefined,
      (thrown) => thrown,
    );
    if (!error) break;
    expect(error.message).toContain("no space is left");
    expect(treeOf(out)).toEqual(before);
  }
  expect(failing).toBeGreaterThan(20);
  expect(contentOf(join(out, "q"))).toMatchObject(second);
});

test.each(["", "dist", "dist/z.js", ".kindsmith.json"])(
  "nothing is written through a link at %j",
  async (path) => {
    const [out, outside] = [scratch(), scratch({ "z.js": code("theirs") })];
    const link = join(out, "p", path);
    fs.mkdirSync(join(link, ".."), { recursive: true });
    fs.symlinkSync(path.includes(".") ? join(outside, "z.js") : outside, link);
    await expect(write(join(out, "p"), first)).rejects.toThrow("is a symbolic link");
    expect(treeOf(outside)).toEqual({ "z.js": code("theirs") });
  },
);

test("no path in the files or in the record leads outside", async () => {
  const record = JSON.stringify({
    version: 1,
    files: { "../z.js": "notice", "link/z.js": "notice" },
  });
  const out = scratch({ "z.js": code("theirs"), "p/.kindsmith.json": record });
  fs.symlinkSync(out, join(out, "p/link"));
  await write(join(out, "p"), first);
  for (const path of ["../z.js", "/z.js", "a\\..\\z.js"]) {
    await expect(write(join(out, "p"), { [path]: "" })).rejects.toThrow("outside the package");
  }
  await expect(write(join(out, "p"), { "a.js": "", "A.js": "" })).rejects.toThrow(
    "would be one file",
  );
  expect(fs.readFileSync(join(out, "z.js"), "utf8")).toBe(code("theirs"));
});

test("generated files that the record does not list are replaced, and swept from a build folder", async () => {
  const folder = scratch({ ...first, "dist/old.js": code("old"), "dist/mine.js": "mine" });
  writeFiles(folder, { [`.kindsmith-staging-${process.pid}/new/a`]: "left by a killed run" });
  await write(folder, { ...second, "dist/b/y.json": "{}" }, "dist");
  const files = Object.entries(contentOf(folder)).filter(([, content]) => content?.length);
  expect(Object.fromEntries(files)).toEqual({
    ...second,
    "dist/b/y.json": "{}",
    "dist/mine.js": "mine",
  });
});

test("package.json keeps the user's version, fields and layout", async () => {
  const manifest = (fields) => ({
    "package.json": JSON.stringify({ name: "a", version: "0.0.0", ...fields }),
  });
  const folder = scratch();
  await write(folder, manifest({ description: "ours", dependencies: { kept: "1", dropped: "1" } }));
  const mine = { license: "MIT", name: "a", version: "2.1.0", description: "mine" };
  const text = (dependencies) => `${JSON.stringify({ ...mine, dependencies }, null, "\t")}\n`;
  writeFiles(folder, { "package.json": text({ kept: "1", dropped: "1", own: "1" }) });
  expect(
    await write(
      folder,
      manifest({ description: "ours", dependencies: { kept: "1", dropped: "1" } }),
    ),
  ).toEqual([]);
  await write(folder, manifest({ description: "ours", dependencies: { kept: "2", added: "1" } }));
  expect(treeOf(folder)["package.json"]).toBe(text({ kept: "2", own: "1", added: "1" }));
  await expect(write(scratch({ "package.json": "{}" }), manifest({}))).rejects.toThrow(
    "did not write",
  );
});

test("line ends that git converted are no change", async () => {
  const folder = scratch();
  await write(folder, first);
  for (const [path, content] of Object.entries(treeOf(folder))) {
    if (content !== true) writeFiles(folder, { [path]: content.replaceAll("\n", "\r\n") });
  }
  expect(changesTo(output(folder, first))).toEqual([]);
});

test("a read-only file system is named as the cause", async () => {
  const out = scratch();
  vi.spyOn(fs, "mkdirSync").mockImplementation((_, options) => {
    // Node reports the failure of a recursive call as that of its own `stat`.
    const code = options?.recursive ? "ENOENT" : "EROFS";
    throw Object.assign(new Error(), { code, syscall: "mkdir" });
  });
  await expect(write(join(out, "a/b"), first)).rejects.toThrow("the file system is read-only");
});
