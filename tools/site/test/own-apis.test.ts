import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../../tests/support/paths.js";
import { loadSite } from "../src/build/load-site";
import { comparison } from "../src/content/comparison";
import { exampleSource } from "../src/content/examples/example";
import { readManifests } from "../src/content/examples/manifests";
import { documentedKinds } from "../src/content/kinds/catalog";
import { kindDirectory } from "../src/content/kinds/directory";
import { fieldTree } from "../src/content/kinds/field-tree";
import { specifierOf } from "../src/content/reference/modules";
import { searchIndex } from "../src/content/search-index";
import { createSearch } from "../src/search/search";

function crd(kind, versions, properties) {
  const spec = { type: "object", required: ["hosts"], properties };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const plural = `${kind.toLowerCase()}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.acme.io` },
    spec: {
      group: "acme.io",
      scope: "Namespaced",
      names: { kind, plural, shortNames: [`${kind[0]}x`.toLowerCase()] },
      versions: versions.map((name, index) => ({ name, served: true, storage: !index, schema })),
    },
  };
}
const release = (properties) =>
  [crd("Door", ["v1"], properties), crd("Gate", ["v1", "v1beta1"], properties)]
    .map((each) => JSON.stringify(each))
    .join("\n---\n");

const hosts = { type: "array", items: { type: "string" }, description: "Who may\npass." };
const tidied = { ...hosts, "x-kubernetes-list-type": "atomic", description: "Who may pass.\n" };
const onEach = (rule) => ({
  "x-kubernetes-validations": [{ rule, messageExpression: "'not ' + string(1)" }],
});
const lampFields = {
  colours: { ...hosts, items: { type: "string", description: "A hue.", ...onEach("self != ''") } },
  bulbs: {
    ...hosts,
    items: { type: "object", description: "A bulb.", properties: { watts: { type: "integer" } } },
  },
};
const folder = scratch({
  "v1.yaml": release({ hosts }),
  "v2.yaml": release({ hosts: tidied, width: { type: "integer" } }),
  "v3.yaml": release({ hosts: { ...tidied, maxItems: 3 }, width: { type: "integer" } }),
  "lamp.json": JSON.stringify(crd("Lamp", ["v1"], { hosts, ...lampFields })),
  "kindsmith.config.json": JSON.stringify({
    version: 1,
    packages: [
      {
        name: "@acme/doors",
        sources: [
          {
            name: "doors",
            releases: ["v1", "v2", "v3"].map((version) => ({
              version,
              sources: [`./${version}.yaml`],
            })),
          },
        ],
      },
      { name: "@acme/lamps", sources: ["./lamp.json"], targets: ["python", "go"] },
    ],
  }),
});
const { all } = await loadSite({ config: join(folder, "kindsmith.config.json") }, "/", folder, {});
const [{ editions }, lamps] = all;
const subjectsOf = (from, to) =>
  comparison(editions, editions[from], editions[to]).sections.flatMap(({ subjects }) => subjects);

test("neither the tree nor the notes tell of a default that is spelt out, or of line breaks", () => {
  expect(subjectsOf(0, 1).flatMap(({ notes }) => notes.map(({ text }) => text))).toEqual([
    expect.stringContaining("spec.width"),
  ]);
  const nodes = fieldTree(editions, editions[2], documentedKinds(editions[2])[0], () => undefined);
  const field = nodes.flatMap(({ fields }) => fields).find(({ name }) => name === "hosts");
  expect(field.history).toMatchObject([{ version: "v3", text: expect.stringContaining("3") }]);
});

test("a note that two kinds share gives each its own versions", () => {
  expect(subjectsOf(0, 1)[0].title).toBe("Door (v1) and Gate (v1, v1beta1) in acme.io");
});

test("a note says in which version its change came, in both directions", () => {
  const versions = (from, to) => subjectsOf(from, to).flatMap(({ notes }) => notes[0].came);
  expect(versions(0, 2)).toEqual(["v3", "v2"]);
  expect(versions(2, 0)).toEqual(["v2", "v3"]);
});

test("the search finds another project's kind, and one field that kinds repeat", () => {
  const others = { directory: kindDirectory(all), titleOf: (href) => href };
  const search = createSearch(searchIndex(editions, editions[0], [], []), others);
  expect(search("lamps")[0]).toMatchObject({
    href: "/lamps/current/acme.io/v1/Lamp/",
    elsewhere: "/lamps/current/",
  });
  expect(search("who may pass")).toMatchObject([{ label: "spec.hosts", otherKinds: 1 }]);
});

test("the search takes a CRD's short names, also before a field and from another project", () => {
  const others = { directory: kindDirectory(all), titleOf: (href) => href };
  const search = createSearch(searchIndex(editions, editions[0], [], []), others);
  expect(["gx", "gx.spec.hosts", "lx"].map((query) => search(query)[0].href)).toEqual([
    "/doors/v1/acme.io/v1/Gate/",
    "/doors/v1/acme.io/v1/Gate/#spec.hosts",
    "/lamps/current/acme.io/v1/Lamp/",
  ]);
});

test("an example is in the languages that its package has", () => {
  const programsOf = ([edition]) =>
    exampleSource(edition, documentedKinds(edition)[0], []).programs.filter(
      ({ language }) => language !== "ts",
    );
  expect(programsOf(editions)).toEqual([]);
  expect(programsOf(lamps.editions)[1].code).toContain('"example.com/acme/lamps/acme.io/v1"');
  expect(programsOf(lamps.editions)[0]).toEqual({
    label: "Python",
    language: "python",
    target: "python",
    note: undefined,
    code: expect.stringMatching(
      /^from acme_lamps.acme_io.v1 import Lamp\n.*"hosts": \["example"\]/s,
    ),
  });
});

test("an example keeps its comments in each language", () => {
  const yaml =
    "apiVersion: acme.io/v1\nkind: Lamp\nmetadata: {name: a}\nspec:\n  hosts: [a] # The desk.\n";
  const written = readManifests(scratch({ "lamp.yaml": yaml }));
  const [edition] = lamps.editions;
  const { programs } = exampleSource(edition, documentedKinds(edition)[0], written);
  expect(programs.map(({ code }) => /\S+ The desk\./.exec(code)?.[0])).toEqual([
    "# The desk.",
    "// The desk.",
  ]);
});

test("a list's items keep their description and their rules", () => {
  const [edition] = lamps.editions;
  const nodes = fieldTree([edition], edition, documentedKinds(edition)[0], () => undefined);
  const field = (name) => nodes.flatMap(({ fields }) => fields).find((each) => each.name === name);
  expect(field("bulbs").itemDescription).toBe("<p>A bulb.</p>");
  expect(field("colours")).toMatchObject({
    itemDescription: "<p>A hue.</p>",
    rules: [{ rule: "self != ''", each: "item", messageExpression: "'not ' + string(1)" }],
  });
});

test("the search finds another project's field", () => {
  const projects = new Map([["lamps", searchIndex(lamps.editions, lamps.editions[0], [], [])]]);
  const others = { directory: kindDirectory(all), titleOf: (href) => href, projects };
  expect(createSearch(searchIndex(editions, editions[0], [], []), others)("watts")).toMatchObject([
    { href: "/lamps/current/acme.io/v1/Lamp/#spec.bulbs.watts", elsewhere: "lamps" },
  ]);
});

test("where packages are split by group, an example imports its group's", async () => {
  const entry = { name: "@acme/lamps", sources: [join(folder, "lamp.json")], split: "group" };
  const packages = [{ ...entry, targets: ["models", "pulumi"] }];
  const own = scratch({
    "kindsmith.config.json": JSON.stringify({ version: 1, out: "out", packages }),
  });
  const site = await loadSite({ config: join(own, "kindsmith.config.json") }, "/", own, {});
  const [edition] = site.all[0].editions;
  const { programs } = exampleSource(edition, documentedKinds(edition)[0], []);
  expect(programs.map(({ code, note }) => [/from "(.*)"/.exec(code)[1], note.name])).toEqual([
    ["@acme/lamps-acme.io/acme.io/v1", "@acme/lamps-acme.io"],
    ["@acme/lamps-pulumi-acme.io/acme.io/v1", "@acme/lamps-pulumi-acme.io"],
  ]);
  const path = "types/acme.io/v1/input";
  expect(specifierOf({ owner: edition.pulumi, path })).toBe(`@acme/lamps-pulumi-acme.io/${path}`);
});
