import { embeddedApi } from "@kindsmith/core/sources/snapshot/embedded";
import { expect, test } from "vitest";
import { apiOf } from "../../../tests/support/apis.js";
import { BREAKS } from "../../../tests/support/breaking-edits.js";
import { errorsOf } from "../../../tests/support/crd-judge.js";
import { list, object, text, whole, widget } from "../../../tests/support/crds.js";
import { changeNotes, diffApis, notesAsText } from "../src/diff/index.js";

test.each(BREAKS)("$name has an example, whose lines are $excerpt", ({ old, next, excerpt }) => {
  const found = diffApis(apiOf(old), apiOf(next)).changes.filter(({ breaking }) => breaking);
  expect(found.map(({ exampleExcerpt }) => exampleExcerpt)).toEqual([excerpt]);
  const [{ change, example, exampleOld }] = found;
  const errors = (crd) => errorsOf({ crd, object: example, old: exampleOld }, { status: true });
  expect(errors(old)).toEqual([]);
  if (change !== "nullable-removed") expect(errors(next)).not.toEqual([]);
});

test("an example is whole, and has nothing that it does not need", () => {
  const spec = (maximum) =>
    object({ name: text, note: text, watts: { ...whole, maximum } }, { required: ["name"] });
  const [change] = diffApis(apiOf(widget(spec(100))), apiOf(widget(spec(60)))).changes;
  expect(change.example).toEqual({
    apiVersion: "acme.io/v1",
    kind: "Widget",
    metadata: { name: "example" },
    spec: { name: "example", watts: 61 },
  });
  expect(change).not.toHaveProperty("exampleOld");
});

test("each of two changes at one place has its own", () => {
  const of = (limits) => apiOf(widget(object({ n: { ...whole, ...limits } })));
  const { changes } = diffApis(of({}), of({ minimum: 5, maximum: 7 }));
  expect(changes.map(({ example }) => example.spec.n)).toEqual([8, 1]);
});

test("without an example, a note says that the change may break", () => {
  const of = (n) => apiOf(widget(object({ n })));
  const rule = "self * self != 1522756";
  const diff = diffApis(of(whole), of({ ...whole, "x-kubernetes-validations": [{ rule }] }));
  expect(diff).toMatchObject({ bump: "major", changes: [{ breaks: ["writers"] }] });
  expect(notesAsText(changeNotes(diff))).toContain("It may break writers.");
});

test("a change to a shared built-in type is shown in the smallest kind that holds it", () => {
  const { changes } = diffApis(embeddedApi("1.30"), embeddedApi("1.31"));
  const { example } = changes.find(({ path }) => path === "source");
  expect(example).toMatchObject({ kind: "Pod", spec: { resourceClaims: [{ source: {} }] } });
});

test("a schema whose smallest object is huge gets no example", () => {
  const huge = [1, 2, 3, 4, 5].reduce((items) => list(items, { minItems: 300 }), text);
  const of = (n) => apiOf(widget(object({ huge, n }, { required: ["huge"] })));
  const { changes } = diffApis(of(whole), of({ ...whole, maximum: 1 }));
  expect(changes.map(({ breaking, example }) => [breaking, example])).toEqual([[true, undefined]]);
});

test("no note is JSON", () => {
  const needs = (...names) => names.map((name) => ({ required: [name] }));
  const of = (oneOf, b) =>
    apiOf(
      widget(
        object(
          {
            a: text,
            b: text,
            c: object({ a: text, b: text }, { default: { a: "x".repeat(60), b } }),
          },
          { oneOf },
        ),
      ),
    );
  const notes = notesAsText(
    changeNotes(diffApis(of(needs("a", "b"), "y"), of(needs("a", "c"), "z"))),
  );
  expect(notes).toContain("Must now have exactly one of `a` and `c`.");
  expect(notes).toContain('It had `b: "y"`.\n      It now has `b: z`.');
  expect(notes).not.toMatch(/[{[]"/);
});
