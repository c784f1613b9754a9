import { expect, test } from "vitest";
import { fieldPaths } from "../src/shared/field-paths";

const types = [
  [["spec", 1], ["kind"]],
  [["not", 1], ["size"]],
];
const walk = (limit) =>
  fieldPaths(0, (type) => types[type], limit).map(({ path, branch }) => [path.join("."), branch]);

test("the shallowest paths come first, and a type is not entered inside itself", () => {
  expect(walk(10)).toEqual([
    ["spec", true],
    ["kind", false],
    ["spec.not", false],
    ["spec.size", false],
  ]);
});

test("the walk stops at its limit", () => {
  expect(walk(3)).toEqual(walk(10).slice(0, 3));
});
