import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { checksumOf, OwnedFolder } from "../src/output/owned-folder.js";
import { transact } from "../src/output/transaction.js";

const namesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();

test("files in several folders change together, or not at all", async () => {
  const folder = scratch({ a: "1", gone: "" });
  const change = (transaction) => {
    transaction.write(join(folder, "a"), "2");
    transaction.write(join(folder, "new/deep/b"), "b");
    transaction.write(join(folder, "new/c"), "c");
    transaction.remove(join(folder, "gone"));
  };
  const failing = transact((transaction) => {
    change(transaction);
    throw new Error("stop");
  });
  await expect(failing).rejects.toThrow("stop");
  expect(namesIn(folder)).toEqual(["a", "gone"]);
  expect(fs.readFileSync(join(folder, "a"), "utf8")).toBe("1");
  await transact(change);
  expect(namesIn(folder)).toEqual(["a", "new", "new/c", "new/deep", "new/deep/b"]);
  expect(fs.readFileSync(join(folder, "a"), "utf8")).toBe("2");
});

test("an edit keeps a link and the permissions, and fails if the file changed since it was read", async () => {
  const folder = scratch({ real: "1" });
  const [real, link] = [join(folder, "real"), join(folder, "link")];
  fs.chmodSync(real, 0o600);
  fs.symlinkSync(real, link);
  const edit = (before, content) => transact((each) => each.edit(link, before, content));
  await edit(Buffer.from("1"), "2");
  await expect(edit(Buffer.from("1"), "3")).rejects.toThrow("was changed while kindsmith ran");
  await expect(edit(undefined, "3")).rejects.toThrow("was changed while kindsmith ran");
  expect(fs.readFileSync(real, "utf8")).toBe("2");
  expect(fs.statSync(real).mode & 0o777).toBe(0o600);
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
});

test("two runs may write in one folder, but not one file", async () => {
  const folder = scratch();
  const write = (name) => transact((each) => each.write(join(folder, name), name));
  const results = await Promise.allSettled(["a", "b", "a"].map(write));
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected"]);
  expect(namesIn(folder)).toEqual(["a", "b"]);
});

test("binary files that differ only as line ends would are different", async () => {
  const folder = scratch();
  const [first, second] = [Buffer.from([255, 13, 10]), Buffer.from([255, 10])];
  const write = (content) =>
    transact((transaction) => {
      const isOurs = (_, bytes) => checksumOf(bytes) === checksumOf(first);
      const owned = new OwnedFolder(folder, isOurs, transaction);
      owned.put("a.png", content);
      return owned.finish([], { path: "record", content: "" });
    });
  await write(first);
  expect(await write(second)).toEqual([{ path: "a.png", change: "changed" }]);
  await expect(write(first)).rejects.toThrow("did not write this file");
});
