import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import { describe, expect, test } from "vitest";
import { agreementOn, resultsOf } from "../cluster/validate/agreement.js";
import { customSchemas } from "../cluster/validate/custom-schemas.js";
import { sampleCrd } from "../support/crds.js";
import { documentsAt } from "../support/files.js";
import { caseNames, cases, scratch, writeFiles } from "../support/paths.js";
import { kindsmith } from "../support/run.js";

const GOOD = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: good\n";
const BAD = `${GOOD.replace("good", "bad")}data:\n  debug: yes\n  a: b\n  a: c\n`;
const UNKNOWN = "apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: a}\n";

const validate = (files, args, input) =>
  kindsmith(["validate", ...args], { cwd: scratch(files), input });

async function report(files, args = ["."], input = "") {
  const { status, stdout, stderr } = await validate(files, [...args, "--format", "json"], input);
  return { status, stderr, ...JSON.parse(stdout) };
}

const messagesOf = (results) =>
  results.map(({ problems }) => problems.map((each) => each.message).join());

describe("formats", () => {
  const files = { "a,b.yaml": `${GOOD}---\n${BAD}` };

  test("text has the file, the line and the column, and says which minor was used", async () => {
    expect(await validate(files, ["."])).toEqual({
      status: 1,
      stderr: "",
      stdout: `a,b.yaml:11:3: error: ConfigMap bad: data.debug: must be a string, not a boolean; put it in quotes
a,b.yaml:13:3: warning: ConfigMap bad: data.a: duplicate key; only the last counts
Checked 2 objects in 1 file against Kubernetes 1.34: 1 valid, 1 invalid, 1 warning
`,
    });
  });

  test.each([
    [undefined, newestMinor()],
    ["1.31", "1.31"],
  ])("with the minor %s in the config, %s is used", async (kubernetes, used) => {
    const config = { "kindsmith.config.json": JSON.stringify({ version: 1, kubernetes }) };
    expect((await report({ ...files, ...config })).summary.kubernetes).toBe(used);
  });

  test("json", async () => {
    const { resources, summary } = await report(files);
    expect(resources).toMatchObject([
      {
        file: "a,b.yaml",
        line: 1,
        apiVersion: "v1",
        kind: "ConfigMap",
        name: "good",
        status: "valid",
        problems: [],
      },
      {
        line: 6,
        status: "invalid",
        problems: [
          { path: "data.debug", line: 11, column: 3, severity: "error" },
          { code: "duplicate-key" },
        ],
      },
    ]);
    expect(summary).toMatchObject({
      kubernetes: "1.34",
      files: 1,
      valid: 1,
      invalid: 1,
      errors: 1,
      warnings: 1,
    });
  });

  test("github", async () => {
    const { stdout } = await validate({ ...files, ".git": "" }, [".", "--format", "github"]);
    expect(stdout).toContain(
      "::warning file=a%2Cb.yaml,line=13,col=3::ConfigMap bad: data.a: duplicate key; only the last counts\n",
    );
  });

  test("junit", async () => {
    const more = { ...files, "b.yaml": UNKNOWN, "c.yaml": "a: [" };
    const { stdout } = await validate(more, [".", "--format", "junit", "--ignore-unknown-kinds"]);
    expect(stdout.match(/<testsuite .*/g)).toEqual([
      '<testsuite name="a,b.yaml" tests="2" failures="1" errors="0" skipped="0">',
      '<testsuite name="b.yaml" tests="1" failures="0" errors="0" skipped="1">',
      '<testsuite name="c.yaml" tests="1" failures="0" errors="1" skipped="0">',
    ]);
    expect(stdout).toMatch(/^<\?xml .*<\/testsuites>\n$/s);
  });

  test.each(["text", "github", "junit"])(
    "text from a manifest stays text in %s",
    async (format) => {
      const input = GOOD.replace("good", '"a\\n::set-env \\e[2J<b>"');
      const { stdout } = await validate({}, ["-", "--format", format], input);
      expect(stdout).toContain("set-env");
      expect(stdout).not.toMatch(/^::set-env|[^\P{Cc}\n]/mu);
      if (format === "junit") expect(stdout).not.toContain("<b>");
    },
  );
});

describe("input", () => {
  test("a file that cannot be read does not stop the rest", async () => {
    const files = {
      "a.yaml": "a: [\n",
      "b.yaml": "{{ if .Values.a }}\n",
      "c.json": "\0\0\0",
      "d.yaml": GOOD,
      "none/a.txt": "",
    };
    const { status, stderr, resources } = await report(files, ["gone.yaml", "none", "."]);
    expect(status).toBe(2);
    expect(resources.map((each) => each.status)).toEqual([...Array(5).fill("unreadable"), "valid"]);
    expect(stderr).toMatch(
      /^gone.yaml:1:1: error: no such file.*\nnone:.*\na.yaml:1:4: .*\nb.yaml:.*Helm/,
    );
  });

  test("files as people save them give one result", async () => {
    const files = {
      "a.yaml": BAD,
      "b.yml": `\ufeff${BAD.replaceAll("\n", "\r\n")}---\r\n# nothing\r\n`,
      "c.yaml": Buffer.from(`\ufeff${BAD}`, "utf16le"),
      "d.yaml.gz": gzipSync(BAD),
    };
    const { resources } = await report(files, [".", "-"], BAD);
    expect(resources).toHaveLength(5);
    for (const { problems } of resources) expect(problems).toEqual(resources[0].problems);
  });

  test("the items of lists are objects of their own", async () => {
    const list =
      "kind: List\napiVersion: v1\nitems:\n- kind: SecretList\n  apiVersion: v1\n  items:\n  - metadata: {name: a, name: A}\n- 7\n";
    expect((await report({ "a.yaml": list })).resources).toMatchObject([
      { kind: "Secret", line: 7, problems: [{ path: "metadata.name" }, { path: "metadata.name" }] },
      { line: 8, status: "invalid" },
    ]);
  });

  test("the minor comes from the config file, unless it is given", async () => {
    const files = {
      "kindsmith.config.json": '{"version":1,"kubernetes":"1.31","sources":[]}',
      "a.yaml": GOOD,
    };
    expect((await report(files, ["a.yaml"])).summary.kubernetes).toBe("1.31");
    expect((await report(files, ["a.yaml", "--kubernetes", "1.32"])).summary.kubernetes).toBe(
      "1.32",
    );
  });

  test.each([
    [[], /name a file/],
    [["-", "--kubernetes", "1.12"], /not embedded/],
    [["-", "--crd", "-"], /only one/],
    [["-", "--crd", "gone"], /gone: no such file/],
  ])("%j is wrong usage", async (args, message) => {
    expect(await validate({}, args)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});

test("no message has a Secret's value", async () => {
  const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n";
  const bodies = [
    "data: {a: hunter2}",
    "data: hunter2",
    "data: [hunter2]",
    "stringData: {a: 271828}",
    "stringData: {a: [hunter2], a: hunter2}",
    "stringData: {a:hunter2}",
    "stringData: {a:hunter2, a:hunter2}",
    "data: {a=hunter2: 7}",
    "password:hunter2: ''",
    "type: kubernetes.io/dockerconfigjson\nstringData: {.dockerconfigjson: hunter2}",
    "stringData:\n  a: *hunter2",
    "stringData:\n  a: !hunter2!x y",
    "stringData:\n  a: !hunter2^ y",
    'stringData:\n  a: "hunter2',
  ];
  const files = Object.fromEntries(bodies.map((body, index) => [`${index}.yaml`, head + body]));
  const result = await report({ ...files, "a.json": '{"kind":"Secret","data":{"a":hunter2}}' });
  expect(result.resources.filter(({ problems }) => problems.length === 0)).toEqual([]);
  expect(JSON.stringify(result)).not.toMatch(/hunter2|271828/);
});

test("a URL in place of a manifest is refused without its secrets", async () => {
  const result = await report({}, ["https://me:hunter2@127.0.0.1/a.yaml?token=hunter2"]);
  expect(result).toMatchObject({ status: 2, resources: [{ file: "https://127.0.0.1/a.yaml" }] });
  expect(JSON.stringify(result)).not.toContain("hunter2");
});

describe("kinds", () => {
  const object = (apiVersion, kind, rest) => ({
    apiVersion,
    kind,
    metadata: { name: "a" },
    ...rest,
  });

  test("one with no schema is a finding, unless that is switched off", async () => {
    const files = { "a.yaml": UNKNOWN, "values.yaml": "replicas: 3" };
    const unknown = [{ status: "unknown-kind" }, { status: "unknown-kind" }];
    const names = Object.keys(files);
    expect(await report(files, names)).toMatchObject({ status: 1, resources: unknown });
    const ignoring = [...names, "--ignore-unknown-kinds"];
    expect(await report({ ...files, "b.yaml": GOOD }, [...ignoring, "b.yaml"])).toMatchObject({
      status: 0,
      resources: [...unknown, { status: "valid" }],
    });
    expect(await report(files, ignoring)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no object was checked"),
    });
  });

  test("removed versions are errors, and near names are suggested", async () => {
    const results = await resultsOf(
      [
        object("extensions/v1beta1", "Deployment"),
        object("policy/v1beta1", "PodSecurityPolicy"),
        object("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema"),
        object("apps/v1", "Deploymnet"),
        object("v1", "Deployment"),
        object("serving.example.com/v1", "Service"),
      ],
      ["--ignore-unknown-kinds"],
    );
    expect(results.map(({ status }) => status)).toEqual([
      ...Array(3).fill("invalid"),
      ...Array(3).fill("unknown-kind"),
    ]);
    expect(messagesOf(results)).toEqual([
      "extensions/v1beta1 Deployment was removed in Kubernetes 1.16; use apps/v1 Deployment",
      "policy/v1beta1 PodSecurityPolicy was removed in Kubernetes 1.25; no API replaces it; use Pod Security Admission",
      "flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema was removed in Kubernetes 1.32; use flowcontrol.apiserver.k8s.io/v1 FlowSchema",
      'no schema for apps/v1 Deploymnet; did you mean "Deployment"?',
      'no schema for v1 Deployment; did you mean "apps/v1"?',
      "",
    ]);
  });

  test("what a minor lacks names the minors that have it", async () => {
    const spec = { containers: [{ name: "a", image: "a" }], resources: {} };
    const objects = [object("v1", "Pod", { spec }), object("resource.k8s.io/v1", "DeviceClass")];
    expect(messagesOf(await resultsOf(objects, ["--kubernetes", "1.30"]))).toEqual([
      expect.stringContaining("unknown field in Kubernetes 1.30; it is in 1.32, 1.33, 1.34, 1.35"),
      "resource.k8s.io/v1 DeviceClass is served from Kubernetes 1.34, not in 1.30",
    ]);
  });

  test("a deprecated version is a warning, and an unserved one an error", async () => {
    const clock = (version) => object(`ages.example.com/${version}`, "Clock", { spec: {} });
    const crd = join(cases, "versions-unserved-deprecated/crd.yaml");
    const results = await resultsOf(
      [object("v1", "Endpoints"), clock("v1beta1"), clock("v1alpha1")],
      ["--crd", crd],
    );
    expect(results.map(({ problems }) => problems[0])).toMatchObject([
      { code: "deprecated", severity: "warning" },
      { code: "deprecated", severity: "warning" },
      { code: "unserved-version", severity: "error" },
    ]);
    expect(results[0].status).toBe("valid");
  });
});

describe("custom resources", () => {
  test("every case gets the server's verdict, from CRDs that come later among the manifests", async () => {
    const files = (name) => caseNames.map((each) => join(cases, each, name));
    const { resources } = await report({}, [
      ...files("valid.yaml"),
      ...files("invalid.yaml"),
      ...files("crd.yaml"),
    ]);
    expect(resources.length).toBeGreaterThanOrEqual(3 * caseNames.length);
    const wrong = resources.filter(
      ({ file, status }) => status !== (file.endsWith("invalid.yaml") ? "invalid" : "valid"),
    );
    expect(wrong).toEqual([]);
  });

  test("the table of schemas, formats and CEL rules", async () => {
    const { crd, rows } = customSchemas("1.34");
    const agreement = await agreementOn(rows, [
      "--kubernetes=1.34",
      "--crd",
      scratch({ "crd.json": JSON.stringify(crd) }),
    ]);
    expect(agreement).toMatchObject({ falseAlarms: [], missed: [], notChecked: [] });
  });

  test("--crd gives the same verdicts from the cache, and notices an edit", async () => {
    const crd = (group, size) => JSON.stringify(sampleCrd("Lamp", group, { size }));
    const lamp = (group) =>
      `{apiVersion: ${group}/v1, kind: Lamp, metadata: {name: a}, spec: {size: 1}}`;
    const cwd = scratch({
      "crds/a.json": crd("a.io", { type: "integer" }),
      "crds/b.json": crd("b.io", { type: "string" }),
      "m.yaml": ["a.io", "b.io", "bb.io"].map(lamp).join("\n---\n"),
    });
    const env = { ...process.env, KINDSMITH_CACHE: scratch() };
    const check = () => kindsmith(["validate", "m.yaml", "--crd=crds"], { cwd, env });
    const first = await check();
    expect(first.stdout).toMatch(/did you mean "b.io\/v1".*1 valid, 1 invalid/s);
    expect(await check()).toEqual(first);
    writeFiles(cwd, { "crds/b.json": crd("b.io", { type: "integer" }) });
    expect((await check()).stdout).toContain("2 valid, 0 invalid");
  });

  test("a CRD that cannot be read is named by the objects that need it", async () => {
    const [crd] = documentsAt(join(cases, "cel-rules/crd.yaml"));
    crd.spec.versions[0].schema.openAPIV3Schema.properties.spec.type = "record";
    const valid = readFileSync(join(cases, "cel-rules/valid.yaml"));
    const { status, resources } = await report({ "a.yaml": valid, "b.json": JSON.stringify(crd) });
    expect(status).toBe(1);
    expect(messagesOf(resources)[0]).toMatch(
      /the CRD of Thermostat cannot be used: b.json:1.*"record"/,
    );
  });
});
