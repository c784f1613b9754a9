import fc from "fast-check";
import { expect, test } from "vitest";
import { Quantity } from "../src/quantity.js";

test.each([
  ["500m", 500_000_000n, "500m"],
  ["0.5", 500_000_000n, "500m"],
  ["1.5Gi", 1610612736n * 10n ** 9n, "1536Mi"],
  ["1024Mi", 2n ** 30n * 10n ** 9n, "1Gi"],
  ["0.5Ki", 512n * 10n ** 9n, "512"],
  ["1000", 10n ** 12n, "1k"],
  ["12e6", 12n * 10n ** 15n, "12e6"],
  ["1E", 10n ** 27n, "1E"],
  ["1E3", 10n ** 12n, "1e3"],
  ["-.1n", -1n, "-1n"],
  ["+0Gi", 0n, "0"],
  [0.1, 100_000_000n, "100m"],
  [1e-7, 100n, "100e-9"],
  ["9007199254740993", 9007199254740993n * 10n ** 9n, "9007199254740993"],
])("%s is read exactly", (input, nanos, text) => {
  expect(Quantity.parse(input).nanos).toBe(nanos);
  expect(String(Quantity.parse(input))).toBe(text);
});

test.each(["", "1gb", "1K", "1 Gi", "1.2.3", "1e", "0x10", "1Mi1", Number.NaN])(
  "%j is refused",
  (input) => {
    expect(() => Quantity.parse(input)).toThrow(SyntaxError);
    expect(Quantity.isValid(input)).toBe(false);
  },
);

test("a huge exponent is refused at once", () => {
  expect(() => Quantity.parse("1e999999999")).toThrow(RangeError);
});

test("arithmetic is exact and keeps the format", () => {
  expect(Quantity.parse("0.1").add("0.2").equals("300m")).toBe(true);
  expect(String(Quantity.sum(["512Mi", undefined, "1.5Gi"]))).toBe("2Gi");
  expect(String(Quantity.parse("1Gi").subtract("256Mi"))).toBe("768Mi");
  expect(String(Quantity.parse("100m").multiply(1.1))).toBe("110m");
  expect(Quantity.parse("1G").compare("1Gi")).toBe(-1);
  expect(Quantity.parse("1500m").toBigInt()).toBe(2n);
  expect(Quantity.parse("1.5").toMillis()).toBe(1500n);
  expect(Quantity.parse("1Ki").toNumber()).toBe(1024);
  expect(JSON.stringify({ cpu: Quantity.parse(2) })).toBe('{"cpu":"2"}');
});

test("the canonical text has the same value, and subtraction undoes addition", () => {
  const quantity = fc.stringMatching(/^-?\d{1,5}(\.\d{1,4})?([numkMGT]|[KMGT]i|e-?\d)?$/);
  fc.assert(
    fc.property(quantity, quantity, (a, b) => {
      const sum = Quantity.parse(a).add(b);
      expect(Quantity.parse(String(sum)).nanos).toBe(sum.nanos);
      expect(sum.subtract(b).equals(a)).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("< and > compare amounts, and text stays text", () => {
  const [large, small] = [Quantity.parse("2Gi"), Quantity.parse("512Mi")];
  expect([large > small, large < small, `${large}`]).toEqual([true, false, "2Gi"]);
});

test.each([[null], [{}]])("%j is not a quantity", (value) => {
  expect(Quantity.isValid(value)).toBe(false);
  expect(() => Quantity.parse(value)).toThrow(SyntaxError);
});

test("a string is no list to sum", () => {
  expect(() => Quantity.sum("512")).toThrow("a list of quantities");
});
