import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { exactInteger, parseJson, stringifyJson } from "../src/json.js";

test.each([
  ["9007199254740991", 9007199254740991],
  ["9007199254740992", 9007199254740992n],
  ["-9223372036854775808", -(2n ** 63n)],
  ["18446744073709551615", 2n ** 64n - 1n],
  ["18446744073709551616", 2 ** 64],
  ["0.12345678901234567", 0.12345678901234566],
  ["9007199254740993.5", 9007199254740994],
  ["9007199254740993e1", 90071992547409940],
  ['"\\\\\\": 9007199254740993"', '\\": 9007199254740993'],
  ['{"a\\\\":\n9007199254740993}', { "a\\": 9007199254740993n }],
])("%s is read as %o", (text, value) => {
  expect(parseJson(text)).toStrictEqual(value);
});

test.each(["[09007199254740993]", "{9007199254740993:1}"])("%s is not JSON", (text) => {
  expect(() => parseJson(text)).toThrow(SyntaxError);
});

test("any value with 64-bit integers comes back as it was", () => {
  const integer = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  const text = fc.oneof(
    fc.string(),
    fc.tuple(fc.constantFrom('":', "\\", ", ", "__proto__"), integer).map((each) => each.join("")),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      integer.map(exactInteger),
      text,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(text, tie("value"), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(value, fc.constantFrom(0, 2), (each, indent) => {
      expect(parseJson(stringifyJson(each, indent))).toEqual(each);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a program's own toJSON for bigints does not make strings of them", () => {
  onTestFinished(() => void delete BigInt.prototype.toJSON);
  BigInt.prototype.toJSON = function () {
    return String(this);
  };
  expect(stringifyJson({ a: 2n ** 60n })).toBe('{"a":1152921504606846976}');
});

test("exactInteger gives a number where one will do, and refuses what is no int64", () => {
  expect([5n, "9007199254740993"].map(exactInteger)).toEqual([5, 9007199254740993n]);
  expect(() => exactInteger(2n ** 63n)).toThrow("9223372036854775808 is no 64-bit integer");
});
