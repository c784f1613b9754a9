import fc from "fast-check";
import { expect, test } from "vitest";
import { skimGroup } from "../src/sources/crd/skim.js";
import { readPartsByGroup } from "../src/sources/load.js";
import { parseFile } from "../src/sources/scanned-file.js";

const HEAD = `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lamps.a.io
spec:
  group: a.io
  names: { kind: Lamp, plural: lamps }
  scope: Cluster
  versions:
`;
const VERSION = `  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
`;

const skim = (text) => skimGroup(Buffer.from(text), "lamp.yaml");

test("a CRD that ends with its versions gives its group", () => {
  expect(skim(HEAD + VERSION)).toBe("a.io");
  expect(skim(`${HEAD + VERSION}        description: Größe\n\n`)).toBe("a.io");
});

test("whatever lines are added, a skim gives nothing or the groups that parsing finds", () => {
  const line = fc.constantFrom(
    ...["  group: b.io", "kind: Other", "spec: {}", "---", "...", " a: b", "  - name: v2", ""],
    ...['    a: "open', '    b"', "    a: |", "    a: [", "    ]", "  versions:", "   more"],
    ...[HEAD.replaceAll("a.io", "c.io").trimEnd(), "items:", "kind: List", " group: |"],
  );
  const lineBreak = fc.constantFrom("\n", "\n", "\n", "\r", "\r\n", "\x85", "\u2028", "\u2029");
  const edits = fc.array(fc.tuple(fc.nat(15), lineBreak, line), { minLength: 1, maxLength: 3 });
  let compared = 0;
  const property = fc.property(edits, (all) => {
    const lines = (HEAD + VERSION).split("\n");
    for (const [at, before, text] of all) lines[at] += before + text;
    const bytes = Buffer.from(lines.join("\n"));
    const group = skimGroup(bytes, "lamp.yaml");
    if (group === undefined) return;
    let groups: string[] | undefined;
    try {
      ({ groups } = parseFile(bytes, "lamp.yaml").contents);
    } catch (error) {
      // Reading the group reports it.
      expect(error.name).toBe("InputError");
      return;
    }
    compared++;
    expect(groups).toEqual([group]);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(compared).toBeGreaterThan(100);
});

async function groupOf(text) {
  const files = { label: "crds", read: () => [{ name: "lamp.yaml", bytes: Buffer.from(text) }] };
  const warnings = [];
  const options = { onWarning: (warning) => warnings.push(warning) };
  const [group] = await readPartsByGroup([files], options, { readsAll: true });
  expect(warnings).toEqual([]);
  return group;
}

test("the warnings and faults in a skimmed file come when its group is read", async () => {
  const repeated = await groupOf(`${HEAD + VERSION}        type: object\n`);
  expect(repeated.facts().warnings).toEqual([
    'lamp.yaml:17:9: the key "type" is given twice, and only the last counts',
  ]);
  const broken = await groupOf(`${HEAD + VERSION}        description: "open\n`);
  expect(() => broken.api()).toThrow("lamp.yaml:17:22: invalid YAML: this quote is never closed");
});
