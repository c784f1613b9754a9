import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/paths.js";

const source = join(root, "tools/codegen/src");

/** Every relative import in the generator, as the path segments of both files. */
const imports = readdirSync(source, { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    Array.from(
      readFileSync(join(source, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g),
      ([, path]) => ({
        from: file.split(sep),
        to: join(dirname(file), path).split(sep),
      }),
    ),
  );

test("the generator's folders import each other as the architecture page says, and one way", () => {
  const page = readFileSync(join(root, "docs/architecture.md"), "utf8");
  const table = page.slice(page.indexOf("## Inside the generator"));
  const documented = [];
  const above = new Set();
  for (const [, folder, allowed] of table.matchAll(/^\| `(\w+)` +\|.*\|(.*)\|$/gm)) {
    for (const [, other] of allowed.matchAll(/`(\w+)`/g)) {
      expect(above).toContain(other);
      documented.push(`${folder} imports ${other}`);
    }
    above.add(folder);
  }
  const actual = imports
    .filter(({ from, to }) => from.length > 1 && to.length > 1 && from[0] !== to[0])
    .map(({ from, to }) => `${from[0]} imports ${to[0]}`);
  expect([...new Set(actual)].sort()).toEqual(documented.sort());
});

test("no target imports another", () => {
  const inTarget = (path) => path[0] === "emit" && path.length > 2;
  const between = imports.filter(({ from, to }) => inTarget(from) && inTarget(to));
  expect(between.length).toBeGreaterThan(0);
  expect(between.filter(({ from, to }) => from[1] !== to[1])).toEqual([]);
});
