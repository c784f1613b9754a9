import { readdirSync } from "node:fs";
import { join } from "node:path";
import { generate } from "@kindsmith/targets/generate/generate";
import { expect, test } from "vitest";
import { caseNames, cases, scratch } from "../../../tests/support/paths.js";
import { declarePulumi } from "../src/build/link-packages";
import { reflect } from "../src/content/reference/reflect";

const folder = scratch({});
const paths = { "@pulumi/pulumi": [declarePulumi(folder)] };

async function jobOf(version, names) {
  const out = join(folder, version);
  const sources = names.map((name) => join(cases, name, "crd.yaml"));
  await generate({ sources, out, name: "apis", targets: ["models", "pulumi"], standalone: true });
  const files = readdirSync(out, { recursive: true })
    .filter((name) => /\.d\.ts$/.test(name) && !/[\\/]_/.test(name))
    .map((name) => join(out, name));
  return { files, paths, scope: { prefix: `/${version}/`, packages: ["apis", "apis-pulumi"] } };
}

/** Members in the order in which a page lists them: by their sort, and inherited ones by name. */
function asListed(modules) {
  const rank = ({ name, declarations: [[head]], callable }) =>
    name === "constructor" && callable ? 0 : head.startsWith("static ") ? 3 : callable ? 2 : 1;
  const byName = (members) =>
    members.some(({ inherited }) => inherited)
      ? members.toSorted((a, b) => (a.name < b.name ? -1 : 1))
      : members;
  return modules.map((module) => ({
    ...module,
    symbols: module.symbols.map((symbol) => ({
      ...symbol,
      members: byName(symbol.members).toSorted((a, b) => rank(a) - rank(b)),
    })),
  }));
}

test("members that are taken from an earlier version read as if TypeDoc had read each", async () => {
  await reflect({ ...(await jobOf("v1", caseNames.slice(0, 4))), generated: true });
  const job = await jobOf("v2", caseNames);
  const modules = await reflect({ ...job, generated: true });
  expect(
    modules.flatMap(({ symbols }) => symbols.flatMap((s) => s.members)).length,
  ).toBeGreaterThan(500);
  const plain = asListed(await reflect(job));
  for (const [index, module] of asListed(modules).entries()) expect(module).toEqual(plain[index]);
}, 180_000);

test("a member is read again when a name in its type comes to stand for something else", async () => {
  const read = async (declarations) => {
    const text = `${declarations}\nexport interface Door { lock: Lock; side: "right" | "left" }`;
    const files = [join(scratch({ "index.d.ts": text }), "index.d.ts")];
    const [{ symbols }] = await reflect({ files, generated: true });
    return symbols
      .at(-1)
      .members.map(({ declarations: [code] }) => code.map((p) => p.name ?? p).join(""));
  };
  expect(await read("export interface Lock {}")).toEqual(["lock: Lock", 'side: "left" | "right"']);
  expect((await read("export interface Bolt {}\nexport type Lock = Bolt;"))[0]).toBe("lock: Bolt");
}, 60_000);
