// Releases with the tools that users have: changesets 2 and 3, npm, pnpm, Yarn and Bun.
import { mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { blocksOf } from "../support/manual.js";
import { root } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith } from "../support/projects.js";
import { startRegistry } from "../support/release-copy.js";
import { mustRun } from "../support/run.js";
import { home, pack, UserShell } from "../support/user-shell.js";

const json = JSON.stringify;
const bin = join(root, "tools/codegen/bin/kindsmith.js");
const kindsmith = `node "${bin}"`;
let tools = "";

/** Lamps in two targets that share a version, fans, and a hand-written package that needs lamps. */
function repository(major, manager) {
  const patterns = ["packages/{lamps,fans}/*", "app"];
  const range = manager === "pnpm" ? "workspace:^0.0.0" : "^0.0.0";
  const user = new UserShell(`${manager}-${major}`, {
    "package.json": json({
      name: "root",
      private: true,
      workspaces: manager === "npm" ? patterns : undefined,
    }),
    ...(manager === "npm"
      ? { "package-lock.json": "{}" }
      : { "pnpm-workspace.yaml": `packages: ${json(patterns)}\n` }),
    "app/package.json": json({
      name: "app",
      version: "1.0.0",
      dependencies: { "@acme/lamps-json-schema": range },
    }),
    ".changeset/kindsmith.json": json({ version: 1, include: ["app"] }),
    "lamp.json": crdWith("Lamp", "a"),
    "fan.json": crdWith("Fan", "a"),
    "kindsmith.config.json": json({
      version: 1,
      out: "packages",
      packages: [
        { name: "@acme/lamps", sources: ["lamp.json"], targets: ["json-schema", "python"] },
        { name: "@acme/fans", sources: ["fan.json"], targets: ["json-schema"] },
      ],
    }),
  });
  const cli = join(major === 2 ? root : tools, "node_modules/@changesets/cli");
  mkdirSync(join(user.cwd, "node_modules/@changesets"), { recursive: true });
  symlinkSync(cli, join(user.cwd, "node_modules/@changesets/cli"));
  const node = major === 2 ? process.execPath : join(tools, "node/bin/node");
  return { user, node, changeset: `"${node}" "${cli}/bin.js"` };
}

describeWithPrograms(["git", "micromamba"], "other release tools", () => {
  beforeAll(async () => {
    tools = (await mustRun("bash", [join(root, "scripts/release/other-tools.sh")])).stdout.trim();
  });

  describe.each([2, 3])("changesets %i", (major) => {
    test.each(["npm", "pnpm"])(
      "pre mode keeps each change's version and note: %s",
      async (manager) => {
        const { user, node, changeset } = repository(major, manager);
        const settings = { fixed: [["@acme/lamps-*"]], prettier: false, format: false };
        const configure = (more) =>
          user.write({ ".changeset/config.json": json({ ...settings, ...more }) });
        const versions = () =>
          ["lamps/json-schema", "lamps/python", "fans/json-schema"].map(
            (folder) => user.json(`packages/${folder}/package.json`).version,
          );
        const version = `${changeset} version; ${kindsmith} changeset --baseline`;
        const release = async (lamp) => {
          user.write({ "lamp.json": lamp });
          await user.must(`${kindsmith} generate; ${kindsmith} changeset; ${version}`);
          return versions();
        };
        const onTheSite = async () => {
          await user.must(`"${node}" "${bin}" site --format markdown --out reference`);
          return user.read("reference/lamps/README.md");
        };

        configure();
        await user.must(`git init -q; ${kindsmith} generate; ${kindsmith} changeset --baseline`);
        if (major === 3) {
          expect((await user.run(`${kindsmith} changeset`)).stderr).toContain(
            "would never version @acme/lamps-python",
          );
          configure({ privatePackages: { version: true, tag: true } });
        }
        expect(await release(crdWith("Lamp", "a"))).toEqual(["0.1.0", "0.1.0", "0.1.0"]);

        await user.must(`${changeset} pre enter next`);
        const second = crdWith("Lamp", "a", "first", "second");
        expect(await release(crdWith("Lamp", "a", "first"))).toEqual([
          "0.2.0-next.0",
          "0.2.0-next.0",
          "0.1.0",
        ]);
        user.write({ "lamp.json": second });
        await user.must(`${kindsmith} generate; ${kindsmith} changeset`);
        expect(await onTheSite()).toContain("json-schema` 0.2.0-next.1, not released yet");
        expect(await release(second)).toEqual(["0.2.0-next.1", "0.2.0-next.1", "0.1.0"]);
        // Only the schemas show a new limit. The Python package moves because of its group.
        const limited = second.replace('"a":{', '"a":{"maxLength":3,');
        expect(await release(limited)).toEqual(["1.0.0-next.2", "1.0.0-next.2", "0.1.0"]);

        await user.must(`${changeset} pre exit`);
        expect(await onTheSite()).toContain("json-schema` 1.0.0, not released yet");
        await user.must(`${kindsmith} changeset; ${version}; ${kindsmith} changeset --check`);
        expect(versions()).toEqual(["1.0.0", "1.0.0", "0.1.0"]);
        const [, stable] = user.read("packages/lamps/json-schema/CHANGELOG.md").split(/^## /m);
        for (const note of ["spec.first", "spec.second", "maxLength"])
          expect(stable).toContain(note);
        expect(user.json("app/package.json").dependencies["@acme/lamps-json-schema"]).toBe(
          manager === "pnpm" ? "workspace:^1.0.0" : "^1.0.0",
        );
      },
    );
  });

  function withManagers(name) {
    const user = new UserShell(name, {
      "package.json": "{}",
      "crds/lamp.json": crdWith("Lamp", "a"),
    });
    mkdirSync(join(user.cwd, ".bin"));
    for (const path of ["node_modules/.bin/pnpm", "node_modules/.bin/yarn", "bun/bin/bun"]) {
      symlinkSync(join(tools, path), join(user.cwd, ".bin", basename(path)));
    }
    user.env.PATH = `${user.cwd}/.bin:${user.env.PATH}`;
    return user;
  }

  test("the manual's recipe for tarballs works under pnpm", async () => {
    const user = withManagers("tarballs");
    await pack(join(user.cwd, "vendor"), "codegen", "models", "runtime", "validate");
    const [recipe] = blocksOf("docs/installing.md").filter(
      ({ heading }) => heading === "With pnpm",
    );
    await user.must(recipe.body);
    const problems =
      'require("@acme/apis/validate").validate(require("@acme/apis/acme.io/v1").V1Lamp, { metadata: { name: "a" }, spec: { a: 1 } })';
    expect(await user.must(`node -p '${problems}[0].path'`)).toBe("spec.a\n");
  });

  test.each([
    ["pnpm", "pnpm add --save-dev", "pnpm exec", "pnpm install --no-frozen-lockfile"],
    ["yarn", "touch yarn.lock && yarn add --dev", "yarn run", "yarn install --no-immutable"],
    ["bun", "bun add --dev", "bun run", "bun install"],
  ])("init's repository releases under %s", async (manager, add, exec, install) => {
    const user = withManagers(`init-${manager}`);
    const registry = await startRegistry(join(home, `registry-${manager}`));
    onTestFinished(registry.stop);
    user.useRegistry(registry);
    const upstream = (await user.must("npm config get registry")).trim();
    Object.assign(user.env, {
      YARN_NPM_REGISTRY_SERVER: upstream,
      YARN_UNSAFE_HTTP_WHITELIST: new URL(upstream).hostname,
      YARN_ENABLE_TELEMETRY: "0",
      DO_NOT_TRACK: "1",
    });
    await pack(join(user.cwd, "vendor"), "codegen");
    await user.must(`
      git init -q --initial-branch main
      ${add} ./vendor/*.tgz
      ${exec} kindsmith init crds --scope acme --target json-schema
      bash "${root}/scripts/release/actionlint.sh" .github/workflows/*.yml
      ${install}
      ${manager} run generate
      ${manager} run release:version
      git add --all
      git commit -qm Release
      ${manager} run release:publish`);
    expect(registry.uploads).toEqual(["@acme/apis"]);
    // As the workflows do: the lockfile agrees with the new versions.
    const [, locked] = /run: (\w+ install --(?:frozen|immutable).*)/.exec(
      user.read(".github/workflows/ci.yml"),
    );
    await user.must(`${locked} && ${manager} run check && git diff --exit-code`);
    expect(await user.must("git ls-files")).not.toMatch(/package-lock|\.pnp/);
  });
});
