import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readBlockYaml } from "../src/yaml/block-reader.js";
import { composeDocuments } from "../src/yaml/composer.js";

const RUNS = 10_000;

/** Whether the quick reader took the text. If it did, it must agree with the full parser. */
function agrees(text) {
  const roots = readBlockYaml(text);
  if (!roots) return false;
  const full = composeDocuments(text).map(({ value, duplicates, locate }) => ({
    value,
    start: locate([]),
    duplicates,
  }));
  // JSON also shows the order of keys.
  expect(JSON.stringify(roots), JSON.stringify(text)).toBe(JSON.stringify(full));
  return true;
}

/** The share of random texts that the quick reader takes. */
const shareTaken = (texts) =>
  fc.sample(texts, { seed: 1, numRuns: RUNS }).filter(agrees).length / RUNS;

test.each([
  ["comments and markers", "# a\n---\n\na: 1 # b\n  # c\nb:\n--- # d\n---\n- x\n"],
  ["sequences in any column", "a:\n- b: 1\n  c:\n    - - x\n      - z\n    -\n    -   d: ~\ne: no"],
  ["Windows line ends", "a: |\r\n  x\r\n\r\n  z\r\nb: 'c\r\n  d'\r\n"],
  ["folded words", "a: x:z\n  - b#c\n\n  d  \n  e\nb:\n  0644\n"],
  ["quotes", `"a b": "x\\n\\u00e9 \\\n  z"\n'c': 'it''s'\n`],
  ["block scalars", "a: >-\n  x\n   # z\n\n  \tw\n # c\nb:\n- |\n 😀\n"],
  ["block headers", "a: |2-\n\n   x\nb: |+\n  x\n\nc: 1"],
  ["short lists", "a: [x, \"b, c\", 'd', -1, on]\nb: []\nc: {} # d\n"],
])("the quick reader takes %s", (_, text) => {
  expect(agrees(text)).toBe(true);
});

test("it agrees with the full parser on random lines", () => {
  const pieces = (text) => fc.constantFrom(...text.split("§"));
  const line = fc
    .tuple(
      pieces("§§§ §  §  §   §    "),
      pieces("a: §b: §c: §d:§e:§'f': §on: §1: §- §- §-§- a: §- - §§§null: §a : §__proto__: §-\t"),
      pieces(
        `§§§x§x z§1§~§|§>-§|-§|+§>+§|2§>1-§|-2§"x§x"§"x"§'x§x'§'x''z'§"\\§"\\q"§[]§[x, 1]§["x§{}§{x}§-x§- x§x: z§x:z§x#z§# z§---§...§.inf§&a x§*a§!!str 1§? x§%x§\u00a0§\u2028§\u0085§\ufeff`,
      ),
      pieces("\n§\n§\n§\n§\n§\n§\n\n§ \n§ # z\n§\r\n§\r§\t\n§:\n§"),
    )
    .map((parts) => parts.join(""));
  const texts = fc.array(line, { minLength: 1, maxLength: 5 }).map((lines) => lines.join(""));
  expect(shareTaken(texts)).toBeGreaterThan(0.05);
});

test("it agrees with the full parser on written documents with one edit", () => {
  const character = fc.constantFrom(..."abc   \n\n\t:#-'\"\\|[],é");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string({ unit: character, maxLength: 30, size: "max" }),
      fc.stringMatching(/^[a-z][a-z ]{0,40}$/, { size: "max" }),
      fc.constantFrom(0, -1.5, true, null),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(..."abcd"), tie("value"), { maxKeys: 3 }),
    ),
  }));
  const style = fc.record({ indent: fc.constantFrom(1, 2, 4), indentSeq: fc.boolean() });
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.string({ unit: character, maxLength: 2 }));
  const texts = fc.tuple(value, value, style, edit).map(([a, b, style, [place, cut, added]]) => {
    const text = stringify({ a, b }, { ...style, lineWidth: 20, minContentWidth: 8 });
    const at = place % text.length;
    return text.slice(0, at) + added + text.slice(at + cut);
  });
  expect(shareTaken(texts)).toBeGreaterThan(0.2);
});
