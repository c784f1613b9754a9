import fc from "fast-check";
import { expect, test } from "vitest";
import { Backlog } from "../src/client/backlog.js";
import { linesOf } from "../src/client/lines.js";

test("a watch reads the same lines however they are split, and drops an unfinished one", async () => {
  const line = fc.string({ unit: "grapheme" }).map((text) => JSON.stringify(text));
  const cuts = fc.array(fc.nat(200));
  const property = fc.asyncProperty(fc.array(line), line, cuts, async (whole, rest, at) => {
    const bytes = Buffer.from(whole.map((text) => `${text}\n`).join("") + rest);
    const ends = [0, ...at.sort((a, b) => a - b)];
    const read = [];
    for await (const some of linesOf(ends.map((end, n) => bytes.subarray(end, ends[n + 1])))) {
      read.push(...some);
    }
    expect(read).toEqual(whole);
  });
  await fc.assert(property, { seed: 1 });
});

test("an informer merges a backlog into events that lead to the same state", () => {
  const step = fc.tuple(fc.constantFrom("a", "b", "c"), fc.nat(20));
  const property = fc.property(fc.array(step, { minLength: 400, maxLength: 600 }), (steps) => {
    const [backlog, actual, replayed] = [new Backlog(), new Map(), new Map()];
    const replay = ({ type, object }) => {
      const { name, uid } = object.metadata;
      expect(replayed.get(name)?.metadata.uid).toBe(type === "ADDED" ? undefined : uid);
      if (type === "DELETED") replayed.delete(name);
      else replayed.set(name, object);
    };
    for (const [n, [name, action]] of steps.entries()) {
      const previous = actual.get(name);
      // An object that comes back into a selector has the uid that it had.
      const uid = previous?.metadata.uid ?? `${action % 2}`;
      const object = { metadata: { name, namespace: "shop", resourceVersion: String(n), uid } };
      const type = previous ? (action < 7 ? "DELETED" : "MODIFIED") : "ADDED";
      if (type === "DELETED") actual.delete(name);
      else actual.set(name, object);
      backlog.add({ type, object, previous });
      if (n % 50 === 0) replay(backlog.take());
    }
    let left = 0;
    for (let event = backlog.take(); event; event = backlog.take(), left++) replay(event);
    expect(replayed).toEqual(actual);
    expect(left).toBeLessThan(120);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
