import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { embeddedApi, loadApi } from "@kindsmith/codegen";
import { modulePaths } from "@kindsmith/targets/python/names";
import { beforeAll, expect, test } from "vitest";
import { crdFolder, widget } from "../support/crds.js";
import { documentsAt } from "../support/files.js";
import { samplesIn } from "../support/manual.js";
import { caseNames, cases, root, scratch, writeFiles } from "../support/paths.js";
import { IMPORT_ALL, pyright, pythonValue, typedDictCount } from "../support/python.js";
import { generateTarget, mustRun, run } from "../support/run.js";
import { WRONG_TYPE, withoutDroppedNulls } from "../support/static-types.js";

const workspace = join(root, "packages/python");
const manifest = JSON.parse(readFileSync(join(workspace, "package.json"), "utf8"));
const project = scratch();
const interpreter = join(project, "venv/bin/python");
const options = { cwd: project, env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1" } };
const python = async (...args) =>
  (await mustRun(interpreter, ["-W", "error", ...args], options)).stdout;
const pip = (command, ...args) =>
  mustRun(
    interpreter,
    ["-m", "pip", "--disable-pip-version-check", command, "--no-index", ...args],
    options,
  );

/** Checks files and folders in strict mode, and returns the places of the complaints. */
async function complaints(include) {
  const settings = { include, typeCheckingMode: "strict", venvPath: ".", venv: "venv" };
  writeFiles(project, {
    "pyrightconfig.json": JSON.stringify({ ...settings, pythonVersion: "3.11" }),
  });
  return pyright(project);
}

beforeAll(async () => {
  await mustRun("python3", ["-m", "venv", join(project, "venv")]);
  await pip("wheel", "--wheel-dir", "wheels", workspace);
  await pip("install", "--no-compile", "--find-links", "wheels", "kindsmith");
});

test("the wheel has no dependencies, is under 300 kB a minor, and has every type of each", async () => {
  const [wheel] = readdirSync(join(project, "wheels"));
  const requires = "from importlib.metadata import requires; print(requires('kindsmith'))";
  expect(await python("-c", requires)).toBe("None\n");
  const { sources } = JSON.parse(readFileSync(join(root, "kindsmith.config.json"), "utf8"));
  expect(readFileSync(join(project, "wheels", wheel)).length / sources.length).toBeLessThan(3e5);
  const types = sources.reduce((sum, minor) => sum + typedDictCount(embeddedApi(minor)), 0);
  expect(Number(await python("-c", IMPORT_ALL, "kindsmith"))).toBe(types);
});

test("one group version imports without the rest, and knows its required keys", async () => {
  const output = await python(
    "-c",
    `import json, sys
from kindsmith.v1_34.rbac_authorization_k8s_io.v1 import PolicyRule
loaded = sorted(name for name in sys.modules if name.startswith("kindsmith") and name.count(".") == 3)
print(json.dumps([loaded, sorted(PolicyRule.__required_keys__), PolicyRule.__doc__[:16]]))`,
  );
  expect(JSON.parse(output)).toEqual([
    ["kindsmith.v1_34.meta.v1", "kindsmith.v1_34.rbac_authorization_k8s_io.v1"],
    ["verbs"],
    "PolicyRule holds",
  ]);
});

test("a kind's constant has its facts, fills in a manifest, and knows its objects", async () => {
  const output = await python(
    "-c",
    `import json, types
from kindsmith.v1_34.autoscaling.v1 import SCALE
from kindsmith.v1_34.core.v1 import NODE, POD
def refusal(value):
    try: POD.read(value)
    except (TypeError, ValueError) as error: return str(error)
given = {"metadata": {"name": "a"}}
pod = POD.manifest(given)
print(json.dumps({
    "facts": [[k.group, k.version, k.plural, k.scope, k.namespaced] for k in (POD, NODE)],
    "filled": [pod, given, NODE.apply({}), SCALE.manifest({})],
    "matches": [POD.matches(v) for v in (pod, given, None, NODE.manifest({}), {**pod, "apiVersion": "v2"})],
    "read": [POD.read(types.MappingProxyType(given)) == pod, refusal({"kind": "Node"}), refusal([])],
}))`,
  );
  const metadata = { name: "a" };
  expect(JSON.parse(output)).toEqual({
    facts: [
      ["", "v1", "pods", "Namespaced", true],
      ["", "v1", "nodes", "Cluster", false],
    ],
    filled: [
      { apiVersion: "v1", kind: "Pod", metadata },
      { metadata },
      { apiVersion: "v1", kind: "Node" },
      { apiVersion: "autoscaling/v1", kind: "Scale" },
    ],
    matches: [true, false, false, false, false],
    read: [true, "expected v1 Pod, found v1 Node", "expected a Pod as a mapping, found list"],
  });
});

test("pyright accepts the package and a right Deployment, and refuses wrong ones", async () => {
  const samples = samplesIn("docs/python.md", "python");
  const [right] = samples;
  cpSync(join(workspace, "dist"), join(project, "source"), { recursive: true });
  writeFiles(project, {
    "use/right.py": right,
    "use/manual.py": samples.join("\n"),
    "use/readme.py": samplesIn("packages/python/README.md", "python")[0],
    "use/keywords.py": `
from kindsmith.v1_34.networking_k8s_io.v1 import NetworkPolicyIngressRule
from kindsmith.v1_34.resource_k8s_io.v1 import DeviceAttribute
rule: NetworkPolicyIngressRule = {"from": [{"ipBlock": {"cidr": "10.0.0.0/8"}}], "ports": []}
attribute: DeviceAttribute = {"int": 1, "bool": True, "string": "a"}`,
    "use/misspelt.py": right.replace('"replicas"', '"replicsa"'),
    "use/enum_value.py": right.replace('"Always"', '"Sometimes"'),
    "use/missing.py": right.replace('    "name": "web",\n', ""),
  });
  const { problems, files } = await complaints(["use", "source"]);
  expect(problems.map(({ place, message }) => [place.split(":")[0], message]).sort()).toEqual([
    ["use/enum_value.py", expect.stringContaining("Sometimes")],
    ["use/missing.py", expect.stringContaining('"name" is required')],
    ["use/misspelt.py", expect.stringContaining('"replicsa" is an undefined item')],
  ]);
  expect(files).toBeGreaterThan(300);
  expect(JSON.parse(await python("use/right.py"))).toMatchObject({
    kind: "Deployment",
    spec: { replicas: 2 },
  });
  expect(await python("use/manual.py")).toContain("apps v1 deployments Namespaced\n");
});

test("the cases, and names that Python has taken, install and check", async () => {
  const text = 'ends """ \\N{x} \\ \r\0 in a quote"';
  const keys = ["str", "list", "None", "__own", "NotRequired", "Literal", "LiteralSpecInner", "\\"];
  const properties = {
    ...Object.fromEntries(keys.map((key) => [key, { type: "string", description: text }])),
    inner: { type: "object", description: text },
    mode: { type: "array", items: { type: "string", enum: [text] } },
  };
  const spec = { type: "object", properties, "x-kubernetes-preserve-unknown-fields": true };
  const kinds = ["Any", "Literal", "None", "NotRequired", "TypedDict"];
  const sources = [
    crdFolder(...kinds.map((kind) => widget(spec, { group: "example.com", kind }))),
    ...caseNames.map((name) => join(cases, name, "crd.yaml")),
  ];
  await pip("install", await generateTarget("python", [...sources, "--name", "cases"], project));
  const api = await loadApi(sources);
  expect(Number(await python("-c", IMPORT_ALL, "cases"))).toBe(typedDictCount(api));
  const doc =
    "from cases.example_com.v1 import NoneSpecInner; print(NoneSpecInner.__doc__.split())";
  expect((await python("-c", doc)).trim()).toBe(
    String.raw`['ends', '"""', '\\N{x}', '\\', 'in', 'a', 'quote"']`,
  );

  const paths = modulePaths("cases", { prefix: "", api });
  const check = (object, n) => {
    const module = paths.get(object.apiVersion).replaceAll("/", ".");
    return `import ${module} as m${n}; v${n}: m${n}.${object.kind} = ${pythonValue(withoutDroppedNulls(api, object))}\n`;
  };
  const objects = (names, file) => names.flatMap((name) => documentsAt(join(cases, name, file)));
  const awkward = {
    apiVersion: "example.com/v1",
    kind: "Literal",
    spec: { str: "", mode: [text], other: 1 },
  };
  const invalid = objects(WRONG_TYPE, "invalid.yaml");
  writeFiles(project, {
    "objects/valid.py": [...objects(caseNames, "valid.yaml"), awkward].map(check).join(""),
    "objects/invalid.py": invalid.map(check).join(""),
  });
  const { problems } = await complaints(["objects", "python/dist"]);
  expect(problems.filter(({ place }) => !place.startsWith("objects/invalid.py"))).toEqual([]);
  expect(new Set(problems.map(({ place }) => place)).size).toBe(invalid.length);
});

test("the version is that of package.json, in a wheel, a source archive and an editable install", async () => {
  const folder = await generateTarget("python", [
    crdFolder(widget({}, { group: "example.com", kind: "A" })),
    "--name",
    "tiny",
  ]);
  const read = (path) => readFileSync(join(path, "pyproject.toml"), "utf8");
  expect(read(workspace)).toBe(read(folder));
  const build = (hook, version) => {
    writeFiles(folder, { "package.json": JSON.stringify({ ...manifest, version }) });
    const program = `import build_backend; print(build_backend.${hook}(".."), end="")`;
    return run(interpreter, ["-c", program], { ...options, cwd: join(folder, "dist") });
  };
  expect((await build("build_wheel", "1.2.3")).stdout).toBe("tiny-1.2.3-py3-none-any.whl");
  expect((await build("build_wheel", "1.2.3-next.4")).stdout).toContain("-1.2.3.dev4-");
  expect((await build("build_wheel", "one")).stderr).toContain("'one' is not a version");
  const archive = (await build("build_sdist", "2.0.0-beta.1")).stdout;
  const installed = `import importlib.metadata, tiny.example_com.v1; print(importlib.metadata.version("tiny"))`;
  await pip("install", "--no-cache-dir", join(folder, archive));
  expect(await python("-c", installed)).toBe("2.0.0b1\n");
  await build("build_wheel", "3.0.0");
  await pip("install", "--editable", folder);
  expect(await python("-c", installed)).toBe("3.0.0\n");
});
