import { documentsOf } from "@kindsmith/manifests/files";
import { objectsIn } from "@kindsmith/manifests/objects";
import { openManifests } from "@kindsmith/manifests/open";
import { loadTargets } from "@kindsmith/manifests/targets";
import { resolveValues } from "@kindsmith/manifests/values/resolve";
import { beforeAll, expect, test, vi } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { sampleCrd } from "../support/crds.js";
import { argoRepository, FAULTS, fluxRepository, serveLamps } from "../support/deployments.js";
import { withEdits } from "../support/gitops.js";
import { scratch } from "../support/paths.js";
import { describeWithPrograms } from "../support/programs.js";
import { UserProject } from "../support/projects.js";
import { kindsmith, mustRun } from "../support/run.js";
import { askerOf } from "./validate/ask.js";

describeWithPrograms(["helm", "kustomize"], "what is deployed, and a real server", () => {
  const server = useApiServer("1.34");
  const ask = askerOf(server);
  const { env } = new UserProject();
  beforeAll(async () => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await server.addCrds([sampleCrd("Lamp", "acme.io")]);
    return vi.unstubAllEnvs;
  });

  /** The objects that the command judges, in its order. */
  async function objectsAt(folder, options) {
    const targets = await loadTargets({
      apis: [],
      clusters: [],
      crds: [],
      defaultMinor: () => "1.34",
      ...options,
    });
    const files = await openManifests([folder], { build: { targets, mayFetch: true } });
    return files
      .filter(({ skip }) => !skip)
      .flatMap((file) =>
        documentsOf(file)
          .flatMap(({ node }) => [...objectsIn(node)])
          .filter(({ kind }) => kind)
          .map((object) => resolveValues(object, file).object.node.value),
      );
  }

  test.each([
    ["flux", fluxRepository],
    ["argo", argoRepository],
  ])("agree on each object of a %s repository, with and without faults", async (tool, filesFor) => {
    const files = filesFor((await serveLamps()).url);
    for (const edits of [[], FAULTS[tool]]) {
      const cwd = scratch({ ".git": "", ...withEdits(files, edits) });
      const args = ["validate", ".", "--render", "--kubernetes=1.34", "--format=json"];
      const { resources } = JSON.parse((await kindsmith(args, { cwd, env })).stdout);
      const theirs = [];
      for (const object of await objectsAt(cwd)) {
        const answer = await ask({ object });
        // The CRD is there already, which the server says only of a valid one.
        const isValid = answer?.accepted || answer?.status === 409;
        theirs.push(`${object.kind} ${!answer ? "unknown-kind" : isValid ? "valid" : "invalid"}`);
      }
      expect(resources.map(({ kind, status }) => `${kind} ${status}`)).toEqual(theirs);
      expect(theirs.filter((each) => each.endsWith(" invalid")).length >= 4).toBe(edits.length > 0);
    }
  });

  test("a chart sees the version and the APIs that Helm would get from the server", async () => {
    const folder = scratch({
      "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
      "templates/a.yaml": `apiVersion: v1
kind: ConfigMap
metadata: {name: a}
data:
  version: "{{ .Capabilities.KubeVersion }}{{ with .Capabilities.KubeVersion }} {{ .Version }} {{ .GitVersion }} {{ .Major }} {{ .Minor }}{{ end }}"
  apis: {{ .Capabilities.APIVersions | sortAlpha | uniq | join " " }}
`,
    });
    const args = ["template", ".", "--dry-run=server", `--kubeconfig=${server.kubeconfig}`];
    const { stdout } = await mustRun("helm", args, {
      cwd: folder,
      env: { ...env, KUBECACHEDIR: scratch() },
    });
    const [{ data }] = await objectsAt(folder, { clusters: [{ kubeconfig: server.kubeconfig }] });
    expect(stdout).toContain(`version: "${data.version}"`);
    expect(data.apis.split(" ")).toEqual(/apis: (.*)/.exec(stdout)[1].split(" "));
  });
});
