import { describe, expect, test } from "vitest";
import provenance from "../../specs/provenance.json";
import { examplesOf, kubernetes } from "../../tools/site/test/support";
import { useApiServer } from "../support/apiserver.js";

// The later minors were made from Go modules, because there is no server to be had for them.
const editions = kubernetes.editions.filter(({ version }) =>
  provenance.some(({ file, madeFrom }) => file === `${version}.json.gz` && madeFrom === "server"),
);

describe.each([editions[0], editions.at(-1)])("the site's examples for $title", (edition) => {
  const server = useApiServer(edition.version);

  test("are accepted by the server", async () => {
    // The Binding's example assigns this pod.
    const spec = { containers: [{ name: "web", image: "nginx" }] };
    const namespaced = (plural, body) =>
      server.request("POST", `/api/v1/namespaces/default/${plural}`, body);
    await namespaced("serviceaccounts", { metadata: { name: "default" } });
    await namespaced("pods", { metadata: { name: "pending" }, spec });

    const refused = [];
    for (const { kind, manifest, yaml } of examplesOf(edition)) {
      if (!kind.resource) continue;
      const api = kind.group ? `apis/${manifest.apiVersion}` : "api/v1";
      const namespace = kind.resource.scope === "Namespaced" ? "namespaces/default/" : "";
      const path = `/${api}/${namespace}${kind.resource.plural}?dryRun=All&fieldValidation=Strict`;
      const { status, json } = await server.request("POST", path, yaml, "application/yaml");
      if (status !== 201) refused.push(`${kind.type}: ${json.message}`);
    }
    expect(refused).toEqual([]);
  });
});
