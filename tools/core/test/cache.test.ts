import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { Cache } from "../src/cache.js";

const cacheIn = (folder, build = "a", maxBytes?) => new Cache(() => ({ folder, build }), maxBytes);

test("a value comes back for the same key and the same build only", () => {
  const folder = scratch();
  const value = { large: 2n ** 63n, names: new Map([["a", Buffer.from("b")]]) };
  cacheIn(folder).set(["work", 1], value);
  expect(cacheIn(folder).memo(["work", 1], () => "again")).toEqual(value);
  expect(cacheIn(folder).get(["work", "1"])).toBeUndefined();
  expect(cacheIn(folder, "b").get(["work", 1])).toBeUndefined();
});

test("an entry with any byte changed, or cut anywhere, is missing", () => {
  const folder = scratch();
  cacheIn(folder).set(["work"], { text: "some text" });
  const file = join(folder, fs.readdirSync(folder)[0]);
  const bytes = fs.readFileSync(file);
  for (let at = 0; at < bytes.length; at++) {
    for (const damaged of [bytes.with(at, bytes[at] ^ 1), bytes.subarray(0, at)]) {
      fs.writeFileSync(file, damaged);
      expect(cacheIn(folder).get(["work"])).toBeUndefined();
    }
  }
});

test("a folder that cannot be written costs only the work", () => {
  const cache = cacheIn(join(scratch({ file: "" }), "file/cache"));
  expect([1, 2].map((value) => cache.memo(["work"], () => value))).toEqual([1, 2]);
});

test("past its size, the entries that were used longest ago go", () => {
  const folder = scratch({ "not ours": "" });
  const cache = cacheIn(folder, "a", 350_000);
  for (const name of ["a", "b", "c"]) cache.set([name], Buffer.alloc(100_000));
  const yesterday = new Date(Date.now() - 86_400_000);
  for (const name of fs.readdirSync(folder))
    fs.utimesSync(join(folder, name), yesterday, yesterday);
  for (const name of ["a", "c"]) cache.get([name]);
  cache.set(["d"], Buffer.alloc(100_000));
  expect(["a", "b", "c", "d"].filter((name) => cache.get([name]))).toEqual(["a", "c", "d"]);
  expect(fs.readdirSync(folder)).toContain("not ours");
});
