import { expect, test } from "vitest";
import { describeWithPrograms } from "../support/programs.js";
import { crdWith, UserProject } from "../support/projects.js";
import { serve } from "../support/servers.js";

describeWithPrograms(["helm"], "what a chart must not give away", () => {
  test("a chart's CRDs are carried without what one install gives them", async () => {
    const template = (kind, versions, namespace) => {
      const crd = JSON.parse(crdWith(kind, "power"));
      const [version] = crd.spec.versions;
      crd.metadata.labels = { release: "<.Release.Name>", app: "lamps" };
      crd.metadata.annotations = { nonce: "<randAlphaNum 12>" };
      crd.spec.versions = versions.map((name, n) => ({ ...version, name, storage: n === 0 }));
      const clientConfig = { service: { name: "hook", namespace } };
      if (kind !== "Desk") clientConfig.caBundle = "<(genCA `a` 1).Cert | b64enc>";
      const webhook = { clientConfig, conversionReviewVersions: ["v1"] };
      crd.spec.conversion = { strategy: "Webhook", webhook };
      return JSON.stringify(crd, null, 1).replace(/<(.*?)>/g, "{{ $1 }}");
    };
    const project = new UserProject({ lamps: { helm: "chart" } });
    project.write({
      "chart/Chart.yaml": "apiVersion: v2\nname: lamps\nversion: 1.0.0\n",
      "chart/templates/lamp.yaml": template("Lamp", ["v1"], "<.Release.Namespace>"),
      "chart/templates/fan.yaml": template("Fan", ["v1", "v2"], "hooks"),
      "chart/templates/desk.yaml": template("Desk", ["v1", "v2"], "hooks"),
    });
    expect(await project.must("generate")).toContain("crds leaves out some kinds, because only");
    await project.must("generate", "--check");
    expect(project.types("lamps")).toContain("V1Fan");
    const carried = project.read("out/lamps/models/dist/crds/acme.io.js");
    expect(carried).toMatch(/desks\.acme\.io.*hooks.*lamps\.acme\.io/s);
    expect(carried).not.toMatch(/fans\.acme|caBundle|release-name|nonce|"default/);
  });

  test("a failed download shows neither the password nor the token", async () => {
    const url = await serve((_, response) => response.writeHead(403).end());
    const signed = url.replace("//", "//me:s3cret@");
    for (const source of [
      `${signed}/lamps-1.0.0.tgz?token=s3cret`,
      `helm:${signed}/lamps@1.0.0?token=s3cret`,
      `${signed.replace("http", "oci")}/lamps@1.0.0`,
    ]) {
      const message = await new UserProject({ lamps: source }).refuses("generate");
      expect(message).toContain("helm says");
      expect(message).not.toContain("s3cret");
    }
  });
});
