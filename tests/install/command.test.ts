import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { blocksOf } from "../support/manual.js";
import { root, writeFiles } from "../support/paths.js";
import { mustRun } from "../support/run.js";

// Outside the repository, so that nothing resolves to the checkout.
const base = mkdtempSync(join(tmpdir(), "kindsmith-install-"));
afterAll(() => rmSync(base, { recursive: true, force: true }));

// `npm run` describes the checkout in variables that a user's shell does not have.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|command|config_local_prefix)|INIT_CWD)/.test(name),
  ),
);

const USE = `import { decode, encode } from "@acme/apis";
import { V1Widget } from "@acme/apis/acme.io/v1";
import { validate } from "@acme/apis/validate";

const widget = new V1Widget({ metadata: { name: "a" }, spec: { size: 1 } });
const wrong = { ...widget, spec: { size: "big" } };
// @ts-expect-error
() => new V1Widget(wrong);
const copy = decode(V1Widget, encode(V1Widget, widget));
console.log(copy.kind, validate(V1Widget, widget).length, validate(V1Widget, wrong)[0]?.path);
`;

const libraryUse = (
  name,
) => `import { generate, InputError, loadApi, type GenerateResult } from "${name}";

const result: GenerateResult = await generate({ sources: ["1.30", "crds"], targets: ["rest"], out: "more" });
const failure = await loadApi(["missing"]).catch((error) => error instanceof InputError);
console.log(result.packages[0]?.changes.length !== 0, result.apis.map((api) => api.kubernetes).join(), failure);
`;

/** An empty project with one CRD. */
function project(name) {
  const cwd = join(base, name);
  writeFiles(cwd, { "package.json": "{}", "crds/widget.json": JSON.stringify(sampleCrd()) });
  const sh = async (program, ...args) => (await mustRun(program, args, { cwd, env })).stdout;
  return {
    cwd,
    follow: (script) => sh("bash", "--norc", "-ec", script),
    install: (...args) =>
      sh("npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args),
    kindsmith: (line) => sh("npx", "--no", "--", "kindsmith", ...line.split(" ")),
    /** Compiles a program under `strict`, with no types of Node's, and runs it. */
    async run(source) {
      writeFiles(cwd, { "main.mts": source });
      const tsc = join(root, "node_modules/typescript/bin/tsc");
      await sh("node", tsc, "--strict", "--module", "nodenext", "--target", "es2022", "main.mts");
      return sh("node", "main.mjs");
    },
  };
}

describe("installed from packed tarballs", () => {
  const { cwd, install, kindsmith, run } = project("packed");
  beforeAll(async () => {
    const names = ["codegen", "models", "runtime", "validate"].map(
      (name) => `--workspace=@kindsmith/${name}`,
    );
    await mustRun("npm", ["pack", "--pack-destination", cwd, ...names], { cwd: root, env });
    await install(
      ...readdirSync(cwd)
        .filter((file) => file.endsWith(".tgz"))
        .map((file) => `./${file}`),
    );
  });

  test("the command writes a package that builds on ours", async () => {
    await kindsmith("generate crds --name @acme/apis --out generated");
    await install("./generated/models");
    expect(await run(USE)).toBe("Widget 0 spec.size\n");
    expect(await kindsmith("generate crds --name @acme/apis --out generated --check")).toContain(
      "up to date",
    );
  });

  test("the library compiles and runs", async () => {
    expect(await run(libraryUse("@kindsmith/codegen"))).toBe("true 1.34,1.30 true\n");
  });

  test("the config's schema and the bundled libraries' licences come along", () => {
    const read = (file) =>
      readFileSync(join(cwd, "node_modules/@kindsmith/codegen/dist", file), "utf8");
    expect(JSON.parse(read("config.schema.json")).required).toEqual(["version"]);
    expect(read("THIRD-PARTY-NOTICES.txt")).toMatch(/js-yaml \S+ \(MIT\)\s+\(The MIT License\)/);
  });
});

describe("installed from a git URL", () => {
  const { cwd, follow, kindsmith, run } = project("git");
  beforeAll(async () => {
    // A repository of the working tree, so that what is not yet committed is tested too.
    const repository = join(base, "repository");
    const git = (folder, ...args) => mustRun("git", args, { cwd: folder });
    const { stdout } = await git(
      root,
      "ls-files",
      "-z",
      "--cached",
      "--others",
      "--exclude-standard",
    );
    for (const file of stdout.split("\0").filter((path) => path && existsSync(join(root, path)))) {
      cpSync(join(root, file), join(repository, file));
    }
    await git(repository, "init");
    await git(repository, "add", ".");
    await git(
      repository,
      "-c",
      "user.name=test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "-m",
      "All",
    );
    const [commands] = blocksOf("README.md").filter(({ body }) => body.includes("git+file:"));
    await follow(commands.body.replace("file:///path/to/kindsmith", pathToFileURL(repository)));
  });

  test("the README's program and its other commands work after its install", async () => {
    const blocks = blocksOf("README.md");
    const program = blocks.find(({ language }) => language === "ts");
    expect(await run(program.body)).toMatch(/^\[\] \{"apiVersion":"v1","kind":"Pod"/);
    writeFiles(cwd, {
      ".gitignore": "node_modules\n",
      "manifests/a.yaml": "{ apiVersion: acme.io/v1, kind: Widget, metadata: { name: a } }",
    });
    const commit = "git -c user.name=test -c user.email=test@example.com commit -qm All";
    await follow(`git init -q --initial-branch main && git add crds && ${commit}`);
    const said = await follow(blocks.find(({ body }) => body.includes("kindsmith diff")).body);
    expect(said).toMatch(/1 valid.*no changes.*Wrote \d+ pages/s);
  });

  test("the command writes a standalone package that needs none of ours", async () => {
    expect(existsSync(join(cwd, "node_modules/@kindsmith"))).toBe(false);
    expect(await run(USE)).toBe("Widget 0 spec.size\n");
  });

  test("the site builder comes along, and Docusaurus does not", async () => {
    expect(await kindsmith("site crds --format markdown --out api")).toBe(
      "Wrote 4 pages to api.\n",
    );
    await expect(kindsmith("site crds --out public")).rejects.toThrow(
      "npm install --save-dev @docusaurus/core@",
    );
    const plugin = 'import plugin from "kindsmith/docusaurus"; console.log(typeof plugin);';
    expect(await run(plugin)).toBe("function\n");
  });

  test("the kit for targets compiles and runs", async () => {
    const source = `import { defineTarget } from "kindsmith/target";
      console.log(defineTarget({ name: "none", emit: () => [] }).name);`;
    expect(await run(source)).toBe("none\n");
  });

  test("the library compiles and runs", async () => {
    expect(await run(libraryUse("kindsmith"))).toBe("true 1.34,1.30 true\n");
  });
});

test("a git install has the same dependencies as the command's own package", () => {
  const dependenciesOf = (folder) =>
    JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8")).dependencies;
  expect(dependenciesOf(".")).toEqual(dependenciesOf("tools/codegen"));
});
