import { createHash } from "node:crypto";
import { serve } from "./servers.js";

export const sha256 = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

/** Serves archives of the chart `lamps`, by version, both as a chart repository and as an OCI registry. */
export function serveCharts(archives) {
  return serve(({ url }, response) => {
    const versions = Object.keys(archives);
    const entries = versions.map((version) => ({
      apiVersion: "v2",
      name: "lamps",
      version,
      urls: [`lamps-${version}.tgz`],
    }));
    const routes = {
      "/index.yaml": [JSON.stringify({ apiVersion: "v1", entries: { lamps: entries } })],
      "/v2/lamps/tags/list": [JSON.stringify({ name: "lamps", tags: versions })],
    };
    for (const version of versions) {
      const blob = (kind, bytes) => {
        routes[`/v2/lamps/blobs/${sha256(bytes)}`] = [bytes];
        return {
          mediaType: `application/vnd.cncf.helm.${kind}`,
          digest: sha256(bytes),
          size: bytes.length,
        };
      };
      const mediaType = "application/vnd.oci.image.manifest.v1+json";
      const config = blob(
        "config.v1+json",
        JSON.stringify({ apiVersion: "v2", name: "lamps", version }),
      );
      const layers = [blob("chart.content.v1.tar+gzip", archives[version])];
      const manifest = JSON.stringify({ schemaVersion: 2, mediaType, config, layers });
      for (const name of [version, sha256(manifest)])
        routes[`/v2/lamps/manifests/${name}`] = [manifest, mediaType];
      routes[`/lamps-${version}.tgz`] = [archives[version]];
    }
    const [body, type = "application/octet-stream"] = routes[url] ?? [];
    if (!body) return response.writeHead(404).end();
    const headers = {
      "content-type": type,
      "content-length": body.length,
      "docker-content-digest": sha256(body),
    };
    response.writeHead(200, headers).end(body);
  });
}
