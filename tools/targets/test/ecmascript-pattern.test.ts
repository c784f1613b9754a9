import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { ecmascriptPattern } from "../src/json-schema/ecmascript-pattern.js";

test.each([
  ["^[a-z0-9]([-a-z0-9]*)?$", "^[a-z0-9]([\\-a-z0-9]*)?$"],
  ["^L(?i)eft$", "^L[eE][fF][tT]$"],
  ["((?i)a|b)c", "([aA]|[bB])c"],
  ["\\A\\d{3}\\z", "^[0-9]{3}$"],
  ["[[:alpha:]]", "[A-Za-z]"],
  ["(?P<road>x)", "(?:x)"],
  ["\\Qa.b\\E", "a\\.b"],
  ["\\pL\\p{^Nd}", "\\p{L}\\P{Nd}"],
  ["a\\-\\_{,2}", "a-_\\{,2\\}"],
  ["(?m)^a$", undefined],
  ["\\p{Greek}", undefined],
  ["(?i)é", undefined],
  ["(?=a)", undefined],
  ["(a)\\1", undefined],
  ["[a", undefined],
])("%s is written as %s", (re2, expected) => {
  expect(ecmascriptPattern(re2)).toBe(expected);
});

test("a translation matches what the original does, in both ECMAScript and RE2", () => {
  const tokens =
    String.raw`a k S 1 - é 😀 . ^ $ | * + ? {2} { } ] (a|K) (?i) (?-i) (?s) (?i:s) (?P<n>b)
    [a-k] [^a-k] []a] [a\-] [\w-] [\D] [^\S] [[:upper:]] [[:^lower:]] \d \W \s \S \b \A \z \. \- \x41
    \x{e9} \101 \n \pL \PL \Q.*\E`.split(/\s+/);
  const join = (parts) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 4 }).map((p) => p.join(""));
  const texts = fc.array(join([..."aAbkKsS1-_.*{}] \n\r\u00a0éſ\u212a😀"]), { minLength: 20 });
  const compile = (pattern) => {
    try {
      return RE2JS.compile(pattern);
    } catch {
      return undefined;
    }
  };
  let compared = 0;
  fc.assert(
    fc.property(join(tokens), texts, (pattern, samples) => {
      const [original, translated] = [compile(pattern), ecmascriptPattern(pattern)];
      if (!original || translated === undefined) return;
      compared++;
      const [ecmascript, again] = [new RegExp(translated, "u"), RE2JS.compile(translated)];
      const expected = samples.map((text) => original.matcher(text).find());
      expect(samples.map((text) => ecmascript.test(text))).toEqual(expected);
      expect(samples.map((text) => again.matcher(text).find())).toEqual(expected);
    }),
    { seed: 9, numRuns: 1500 },
  );
  expect(compared).toBeGreaterThan(1000);
});
