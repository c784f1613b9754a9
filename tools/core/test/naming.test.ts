import { expect, test } from "vitest";
import { nameBuiltInClasses } from "../src/model/names/class-names.js";
import { nameNestedTypes } from "../src/model/names/nested-names.js";

test("a settled class keeps its name, and only the newcomer takes a prefix", () => {
  const types = [
    "aaa.k8s.io/v1 Pod",
    "core/v1 Pod",
    "b.k8s.io/v1 New",
    "c/v1 Twin",
    "d/v1 Twin",
    "e/v1 Gone",
  ].map((id) => {
    const [module, name] = id.split(" ");
    return { module, name };
  });
  nameBuiltInClasses(types, { "core/v1": { Pod: "V1Pod", Gone: "V1Gone" } });
  expect(types.map((type) => type.className)).toEqual([
    "AaaV1Pod",
    "V1Pod",
    "V1New",
    "CV1Twin",
    "DV1Twin",
    "EV1Gone",
  ]);
});

test("nested types are named by path, whatever their order and their neighbours", () => {
  const paths = [
    ["Foo", "spec"],
    ["Foo", "spec", "a", "b"],
    ["Foo", "spec", "aB"],
    ["Foo", "list"],
    ["Foo", "spec", "x-y.z"],
    ["Foo", "spec", "$"],
  ];
  const names = nameNestedTypes(paths, ["Foo", "FooList"]);
  const hashed = (name) => expect.stringMatching(new RegExp(`^${name}_[0-9a-f]{6}$`));
  expect(names).toEqual([
    "FooSpec",
    hashed("FooSpecAB"),
    "FooSpecAB",
    hashed("FooList"),
    "FooSpecXYZ",
    "FooSpecField",
  ]);
  expect(
    nameNestedTypes([["Foo", "added"], ...paths.toReversed()], ["Foo", "FooList"])
      .slice(1)
      .reverse(),
  ).toEqual(names);
});

test("a field named init leaves its parent's Init type its name", () => {
  expect(nameNestedTypes([["Foo", "spec", "init"]], ["Foo"])).toEqual(["FooSpecInit_"]);
});
