// Runs examples/python against a real server, and checks it with mypy and pyright.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { pythonWith } from "../../scripts/python/environment.mjs";
import { useApiServer } from "../support/apiserver.js";
import { documentsAt } from "../support/files.js";
import { root, scratch, writeFiles } from "../support/paths.js";
import { pyright } from "../support/python.js";
import { generateTarget, mustRun, run } from "../support/run.js";

const PROGRAMS = readdirSync(join(root, "examples/python")).filter((name) => name.endsWith(".py"));
const DATABASES = "/apis/example.com/v1/namespaces/default/databases";
const crd = join(root, "examples/operator/crd.yaml");
const server = useApiServer("1.34");
const cwd = scratch();
// Nothing else of the environment is passed on, so the test's server is the only one in reach.
const env = { HOME: cwd, KUBECONFIG: server.kubeconfig, PYTHONPATH: join(cwd, "installed") };
let python = "";

beforeAll(async () => {
  python = pythonWith("test");
  for (const name of PROGRAMS) cpSync(join(root, "examples/python", name), join(cwd, name));
  const packages = [
    join(root, "packages/python"),
    await generateTarget("python", [crd, "--name", "shop-apis"]),
    await generateTarget("pydantic", [crd, "1.34", "--name", "shop-models"]),
  ];
  const flags = [
    "--no-index",
    "--no-deps",
    "--no-compile",
    "--no-build-isolation",
    "--target",
    env.PYTHONPATH,
  ];
  await mustRun(python, ["-m", "pip", "install", ...flags, ...packages]);
  await server.addCrds(documentsAt(crd));
});

test.each([
  ["client", 3, "Apply"],
  ["kr8s", 2, "Update"],
])("with_%s.py creates, patches and reads both kinds", async (name, replicas, operation) => {
  const { stdout } = await mustRun(python, [`with_${name}.py`], { cwd, env });
  expect(stdout).toBe(`Deployment ${replicas} {'app': '${name}'}\nDatabase ${replicas} postgres\n`);
  for (const collection of ["/apis/apps/v1/namespaces/default/deployments", DATABASES]) {
    const { json } = await server.request("GET", `${collection}/${name}`);
    expect(json.spec.replicas).toBe(replicas);
    const owner = json.metadata.managedFields.find((m) => m.fieldsV1["f:spec"]["f:replicas"]);
    expect(owner.operation).toBe(operation);
  }
});

test("pydantic_clients.py writes back what it read, with the largest integer", async () => {
  const { stdout } = await mustRun(python, ["pydantic_clients.py"], { cwd, env });
  expect(stdout).toBe("{'by': 'client'}\n{'by': 'kr8s'}\n3 True True\n");
});

test.each(["with", "pydantic"])("%s_kopf.py gives a new Database its status", async (name) => {
  const args = ["-m", "kopf", "run", "--standalone", "--namespace", "default"];
  // kopf looks for a kubeconfig's certificate in the current folder, not beside the kubeconfig.
  const options = { cwd: dirname(server.kubeconfig), env, stdio: ["ignore", "ignore", "pipe"] };
  const operator = spawn(python, [...args, join(cwd, `${name}_kopf.py`)], options);
  const ended = once(operator, "exit");
  onTestFinished(async () => {
    operator.kill("SIGKILL");
    await ended;
  });
  let log = "";
  operator.stderr.on("data", (text) => {
    log += text;
  });
  await server.request("POST", DATABASES, {
    apiVersion: "example.com/v1",
    kind: "Database",
    metadata: { name },
    spec: { image: "postgres", replicas: 4 },
  });
  const status = async () =>
    operator.exitCode === null
      ? ((await server.request("GET", `${DATABASES}/${name}`)).json.status ?? log)
      : log;
  await expect
    .poll(status, { timeout: 120_000, interval: 250 })
    .toEqual({ phase: "Pending", replicas: 4 });
});

/** Each line that ends in `# wrong` must get a complaint, and no other. */
const MISTAKES = `from typing import assert_type
from kindsmith.v1_34.apps.v1 import DEPLOYMENT, Deployment, DeploymentApply
from shop_apis.example_com.v1 import DATABASE, Database
DEPLOYMENT.manifest({"spec": {"replicas": 1}})  # wrong
DEPLOYMENT.manifest({"kind": "Pod"})  # wrong
DEPLOYMENT.apply({"spec": {"replicsa": 1}})  # wrong
DEPLOYMENT.apply({"spec": {"template": {"spec": {"containers": [{"name": "a"}]}}}})
DEPLOYMENT.apply({"spec": {"template": {"spec": {"containers": [{"image": "a"}]}}}})  # wrong
nameless: DeploymentApply = {"spec": {"replicas": 1}}  # wrong
named: DeploymentApply = {"apiVersion": "apps/v1", "kind": "Deployment", "spec": {"replicas": 1}}
DEPLOYMENT.apply(named)
DATABASE.manifest({"spec": {}})  # wrong
DATABASE.apply({"status": {"conditions": [{"type": "Ready"}]}})
DATABASE.apply({"status": {"conditions": [{"status": "True"}]}})  # wrong
DATABASE.apply({"status": {"phase": "Gone"}})  # wrong
def narrow(value: object) -> None:
    assert_type(DATABASE.read(value), Database)
    if DEPLOYMENT.matches(value):
        assert_type(value, Deployment)
from shop_models.example_com import v1
v1.DatabaseSpec()  # wrong
v1.DatabaseSpec(image="a", replicsa=1)  # wrong
v1.DatabaseStatus(phase="Gone")  # wrong
v1.DatabaseSpecTolerations(tolerationSeconds=1)  # wrong
assert_type(v1.Database.read({}).spec.replicas, int | None)
assert_type(v1.Database.model_validate({}), v1.Database)
`;

const CHECKERS = {
  async mypy(files) {
    const { stdout } = await run(python, ["-m", "mypy", "--strict", ...files], { cwd, env });
    return [...stdout.matchAll(/^(.+?): error: (.*)/gm)].map(([, place, message]) => ({
      place,
      message,
    }));
  },
  async pyright(include) {
    const environment = dirname(dirname(python));
    const settings = {
      include,
      typeCheckingMode: "strict",
      extraPaths: ["installed"],
      venvPath: dirname(environment),
      venv: basename(environment),
    };
    writeFiles(cwd, { "pyrightconfig.json": JSON.stringify(settings) });
    return (await pyright(cwd)).problems;
  },
};

test.each(Object.keys(CHECKERS))(
  "strict %s passes the example, and finds mistakes",
  async (name) => {
    writeFiles(cwd, { "mistakes.py": MISTAKES });
    const wrong = MISTAKES.split("\n").flatMap((line, index) =>
      line.endsWith("# wrong") ? [`mistakes.py:${index + 1}`] : [],
    );
    const problems = await CHECKERS[name]([...PROGRAMS, "mistakes.py"]);
    expect(problems.filter(({ place }) => !wrong.includes(place))).toEqual([]);
    expect(new Set(problems.map(({ place }) => place))).toEqual(new Set(wrong));
  },
);
