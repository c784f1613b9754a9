import { join } from "node:path";
import { expect, test } from "vitest";
import { crdFolder, object, whole, widget } from "../support/crds.js";
import { writeFiles } from "../support/paths.js";
import { generatePulumi } from "../support/pulumi.js";
import { mustKindsmith, typeErrors } from "../support/run.js";
import { describeWithEngine, programFrom, useEngine } from "./support.js";

const CRD = widget(object({ size: whole }));
const RBAC = "rbac.authorization.k8s.io";
const inShop = (apiVersion, kind, name, rest = {}, more = {}) => {
  return { apiVersion, kind, metadata: { name, namespace: "shop", ...more }, ...rest };
};
const podSpec = {
  serviceAccountName: "runner",
  priorityClassName: "high",
  containers: [{ name: "a", image: "a" }],
};

/** Each comes before what it needs. */
const MANIFESTS = [
  inShop("acme.io/v1", "Widget", "big", { spec: { size: 9 } }),
  inShop(
    "v1",
    "Pod",
    "job",
    { spec: podSpec },
    { annotations: { "pulumi.com/skipAwait": "true" } },
  ),
  inShop(`${RBAC}/v1`, "RoleBinding", "reads", {
    roleRef: { apiGroup: RBAC, kind: "Role", name: "reader" },
  }),
  inShop(`${RBAC}/v1`, "Role", "reader"),
  inShop("v1", "ServiceAccount", "runner"),
  {
    apiVersion: "scheduling.k8s.io/v1",
    kind: "PriorityClass",
    metadata: { name: "high" },
    value: 1,
  },
  { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } },
  CRD,
];

describeWithEngine("a converted program on the engine", () => {
  const engine = useEngine();

  test("creates each object after those that it needs, in its first up", async () => {
    const { folder } = await generatePulumi([crdFolder(CRD)]);
    const input = JSON.stringify({ apiVersion: "v1", kind: "List", items: MANIFESTS });
    const args = ["convert", "-", "--to", "pulumi", "--name", "@acme/apis"];
    const { stdout: code } = await mustKindsmith(args, { cwd: "/", input });
    const statements = [
      ...code.matchAll(/^const (\w+) = .*?^\}(?:, \{ dependsOn: \[(.*?)\] \})?\);/gms),
    ];
    expect(statements.map(([, name, needed = ""]) => `${name}: ${needed}`.trim())).toEqual([
      "shopNamespace:",
      "widgetsAcmeIoCustomResourceDefinition:",
      "bigWidget: shopNamespace, widgetsAcmeIoCustomResourceDefinition",
      "runnerServiceAccount: shopNamespace",
      "highPriorityClass:",
      "jobPod: shopNamespace, runnerServiceAccount, highPriorityClass",
      "readerRole: shopNamespace",
      "readsRoleBinding: shopNamespace, readerRole",
    ]);
    writeFiles(folder, { "index.ts": code });
    expect(await typeErrors(folder, ["index.ts"], ["--skipLibCheck"])).toBe("");

    const program = await programFrom(join(folder, "index.ts"), folder);
    const stack = await engine.stack("converted");
    expect((await stack.preview(program)).changes).toEqual({ create: 9 });
    const { changes, printed } = await stack.up(program);
    expect(changes).toEqual({ create: 9 });
    expect(printed).not.toMatch(/retry/i);
    expect((await engine.read("/apis/acme.io/v1/namespaces/shop/widgets/big")).spec).toEqual({
      size: 9,
    });
  });
});
