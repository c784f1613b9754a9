import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CATALOG } from "@kindsmith/core/sources/catalog/catalog";
import { describe, expect, test } from "vitest";
import { object, sampleCrd, text } from "../support/crds.js";
import { root, scratch } from "../support/paths.js";
import { GitRepository, UserProject } from "../support/projects.js";
import { generateTarget, kindsmith } from "../support/run.js";
import { serve } from "../support/servers.js";

const json = JSON.stringify;
const manifest = (apiVersion, kind, spec = {}, name = "a") =>
  json({ apiVersion, kind, metadata: { name }, spec });

test("an unknown kind names its project once, and add --from pins it for validate", async () => {
  const { git, paths } = CATALOG.get("cert-manager");
  const crd = json(sampleCrd("Issuer", "cert-manager.io", { server: text }));
  const upstream = new GitRepository().commit({ [`${paths[0]}/a.json`]: crd }, "v9.0.0");
  const project = new UserProject();
  project.redirect(git, upstream);
  project.write({
    "kindsmith.config.json": json({ version: 1 }),
    "a.json": manifest("cert-manager.io/v1", "Issuer", { server: "a" }),
    "b.json": manifest("cert-manager.io/v1", "Issuer", { sever: "b" }, "b"),
    "old.json": manifest("cert-manager.io/v1alpha2", "Issuer"),
    "lamp.json": manifest("acme.io/v1", "Lamp"),
  });
  const before = await project.run("validate", ".");
  expect(before.stdout.match(/add --from.*/g)).toEqual(["add --from PATH adds cert-manager"]);

  expect((await project.must("add", "--from", ".")).split("\n")).toEqual([
    "Added cert-manager@v9.0.0 to validate.crds, for 2 kinds.",
    expect.stringContaining("The catalogue lacks acme.io/v1 Lamp;"),
    expect.stringContaining("cert-manager does not serve cert-manager.io/v1alpha2 Issuer;"),
    "",
  ]);
  const config = JSON.parse(project.read("kindsmith.config.json"));
  expect(config).toEqual({ version: 1, validate: { crds: ["cert-manager@v9.0.0"] } });

  // Neither of these drops the pin, though no package uses it.
  const packages = { sources: ["crd.json"], out: "out", targets: ["json-schema"] };
  project.write({
    "kindsmith.config.json": json({ ...config, ...packages }),
    "crd.json": json(sampleCrd("Fan", "acme.io", {})),
  });
  await project.must("update");
  rmSync(upstream.folder, { recursive: true });
  await project.must("generate");
  expect(project.pins).toMatchObject([{ version: "v9.0.0" }]);

  const after = await project.run("validate");
  expect(after.stdout).toMatch(/b\.json.*spec\.sever: unknown field/);
  expect(after.stdout).not.toContain("add --from");
  expect(await project.must("add", "--from", ".")).not.toContain("Added");
});

test("add --from takes the last release that serves the manifests' API version", async () => {
  const { git, paths } = CATALOG.get("cert-manager");
  const upstream = new GitRepository();
  const served = [["v1alpha1"], ["v1beta1"], ["v1beta1", "v1"], ["v1"], ["v1"]];
  for (const [minor, names] of served.entries()) {
    const crd = sampleCrd("Issuer", "cert-manager.io", {});
    const [version] = crd.spec.versions;
    crd.spec.versions = names.map((name, at) => ({ ...version, name, storage: at === 0 }));
    upstream.commit({ [`${paths[0]}/a.json`]: json(crd), release: `${minor}` }, `v9.${minor}.0`);
  }
  const project = new UserProject();
  project.redirect(git, upstream);
  project.write({ "a.json": manifest("cert-manager.io/v1beta1", "Issuer") });
  expect(await project.must("add", "--from", ".")).toMatch(/^Added cert-manager@v9.2.0.*\n$/);
  expect(project.pins).toMatchObject([{ version: "v9.2.0" }]);
});

test("add --from takes the experimental channel for a kind that only it has", async () => {
  const [standard, experimental] = ["gateway-api", "gateway-api-experimental"].map((name) =>
    CATALOG.get(name),
  );
  const crd = (kind) => json(sampleCrd(kind, "gateway.networking.k8s.io", {}));
  const files = {
    [`${standard.paths[0]}/a.json`]: crd("HTTPRoute"),
    [`${experimental.paths[0]}/a.json`]: crd("TCPRoute"),
  };
  const project = new UserProject();
  project.redirect(standard.git, new GitRepository().commit(files, "v9.0.0"));
  project.write({ "a.json": manifest("gateway.networking.k8s.io/v1", "TCPRoute") });
  expect(await project.must("add", "--from", ".")).toMatch(/^Added gateway-api-experimental@.*\n$/);
  expect(project.pins).toHaveLength(1);
});

test.each([
  ["restic", "volsync", 0],
  ["kopia", "volsync-kopia", 0],
  ["kopya", "volsync", 1],
])(
  "add --from takes a fork only for a field that it alone has: %s",
  async (field, name, status) => {
    const project = new UserProject();
    for (const [each, more] of [["volsync"], ["volsync-kopia", { kopia: text }]]) {
      const { git, paths } = CATALOG.get(each);
      const crd = json(
        sampleCrd("ReplicationSource", "volsync.backube", { restic: text, ...more }),
      );
      project.redirect(git, new GitRepository().commit({ [`${paths[0]}/a.json`]: crd }, "v9.0.0"));
    }
    project.write({
      "a.json": manifest("volsync.backube/v1", "ReplicationSource", { [field]: "a" }),
    });
    expect(await project.must("add", "--from", ".")).toContain(`Added ${name}@v9.0.0`);
    expect((await project.run("validate", ".")).status).toBe(status);
  },
);

test("validate pins a release in validate.crds, and update moves it", async () => {
  const { git, paths } = CATALOG.get("flux-notification");
  const group = "notification.toolkit.fluxcd.io";
  const source = object({ kind: { ...text, enum: ["Bucket"] } });
  const release = (more) => ({
    [`${paths[0]}/a.json`]: json(
      sampleCrd("Alert", group, { eventSources: { type: "array", items: source }, ...more }),
    ),
  });
  const upstream = new GitRepository().commit(release(), "v9.0.0");
  const project = new UserProject();
  project.redirect(git, upstream);
  const alert = (kind, more) =>
    manifest(`${group}/v1`, "Alert", { eventSources: [{ kind }], ...more });
  project.write({
    "kindsmith.config.json": json({ version: 1, validate: { crds: ["flux-notification@v9.0.0"] } }),
    // Flux Operator adds this kind to the CRD that it installs.
    "a.json": alert("FluxInstance"),
    "b.json": alert("Fluxinstance"),
    "c.json": alert("Bucket", { summary: "a" }),
  });
  const refused = async () => (await project.run("validate")).stdout.match(/^\w(?=\.json)/gm);
  expect(await refused()).toEqual(["b", "c"]);
  expect(project.pins).toMatchObject([{ version: "v9.0.0" }]);

  upstream.commit(release({ summary: text }), "v9.1.0");
  expect(await project.must("update")).toMatch(/^validate.crds .* v9.0.0 → v9.1.0.*summary/s);
  expect(project.read("kindsmith.config.json")).toContain('["flux-notification@v9.1.0"]');
  expect(project.pins).toMatchObject([{ version: "v9.1.0" }]);
  expect(await refused()).toEqual(["b"]);
});

describe("JSON Schemas in kubeconform's layout", () => {
  const cwd = join(root, "tests/fixtures/schema-catalogue");
  const validate = (...args) => kindsmith(["validate", "manifests", ...args], { cwd });
  const TYPO = /gauge\.yaml:6:3: error: .*spec\.intervall: unknown field/;

  test("are found in a folder, by a template, and through the config", async () => {
    const template = "schemas/{{.Group}}/{{ .ResourceKind }}_{{.ResourceAPIVersion}}.json";
    const config = json({ version: 1, validate: { crds: [join(cwd, "schemas")] } });
    const file = join(scratch({ "k.json": config }), "k.json");
    for (const args of [
      ["--crd", "schemas"],
      ["--crd", template],
      ["--config", file],
    ]) {
      expect(await validate(...args)).toMatchObject({
        status: 1,
        stderr: "",
        stdout: expect.stringMatching(TYPO),
      });
    }
  });

  test("are taken from the first URL that has them, and a server's failure is no absence", async () => {
    const url = await serve(({ url }, answer) => {
      if (url !== "/has/meters.example.com/gauge_v1.json?token=s3cret")
        return answer.writeHead(url.startsWith("/broken") ? 503 : 404).end();
      answer.end(readFileSync(join(cwd, "schemas/meters.example.com/gauge_v1.json")));
    });
    const at = (name) => ["--crd", `${url}/${name}/?token=s3cret`];
    expect((await validate(...at("lacks"), ...at("has"))).stdout).toMatch(TYPO);
    expect((await validate(...at("lacks"))).stdout).toContain("no schema for");
    const broken = await validate(...at("broken"), "--ignore-unknown-kinds");
    expect(broken).toMatchObject({ status: 2, stderr: expect.stringContaining("503") });
    expect(json(broken)).not.toContain("s3cret");
  });

  /** Whether each spec is valid, by the arguments that give the schema of a Lamp. */
  async function verdicts(specs, ...args) {
    const input = specs.map((spec, n) => manifest("acme.io/v1", "Lamp", spec, `a${n}`)).join("\n");
    const { stdout } = await kindsmith(["validate", "-", "--format", "json", ...args], { input });
    return JSON.parse(stdout).resources.map(({ status }) => status);
  }

  test("that kindsmith wrote give the verdicts of their CRD", async () => {
    const fields = {
      port: { "x-kubernetes-int-or-string": true },
      watts: { type: "integer", minimum: 0, exclusiveMinimum: true },
      room: { ...object({ name: { ...text, pattern: "^[a-z]+$" } }), required: ["name"] },
      free: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
      tags: { type: "object", additionalProperties: { ...text, enum: ["a"] } },
    };
    const crd = join(scratch({ "a.json": json(sampleCrd("Lamp", "acme.io", fields)) }), "a.json");
    const out = await generateTarget("json-schema", [crd, "--option", "kubeconform=true"]);
    const specs = [
      ...[1, "a", true].map((port) => ({ port })),
      ...[0, 1, 1.5, null].map((watts) => ({ watts })),
      ...[{}, { name: "a" }, { name: "A" }, { name: "a", b: 1 }].map((room) => ({ room })),
      ...[{ a: { b: 1 } }, 1].map((free) => ({ free })),
      ...[{ a: "a" }, { a: "b" }].map((tags) => ({ tags })),
      { other: 1 },
    ];
    const expected = await verdicts(specs, "--crd", crd);
    expect(new Set(expected)).toEqual(new Set(["valid", "invalid"]));
    expect(await verdicts(specs, "--crd", join(out, "kubeconform"))).toEqual(expected);
  });

  test("may be recursive, and open where they do not say otherwise", async () => {
    const part = {
      type: "object",
      properties: {
        size: { oneOf: [{ type: "string" }, { type: "integer" }] },
        name: { type: "string", pattern: "^(?!x)" },
        next: { $ref: "#/$defs/part" },
      },
    };
    const schema = { properties: { spec: { $ref: "#/$defs/part" } }, $defs: { part } };
    const folder = scratch({ "acme.io/lamp_v1.json": json(schema) });
    const specs = [{ size: 1, name: "a", other: 1, next: { next: {} } }, { size: true }];
    expect(await verdicts(specs, "--crd", folder)).toEqual(["valid", "invalid"]);
  });
});
