import { readFileSync } from "node:fs";
import https from "node:https";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterAll, beforeAll } from "vitest";
import { root, scratch } from "./paths.js";
import { mustRun } from "./run.js";

const script = join(root, "scripts/apiserver.sh");
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/**
 * A real kube-apiserver on loopback, with every API on, for the enclosing suite. `url`, `token`
 * and `ca` are set once it has started.
 */
export function useApiServer(minor, env = {}) {
  const state = scratch();
  const server = {
    kubeconfig: join(state, "kubeconfig"),

    kubectl: (args, options) =>
      mustRun(
        join(state, "kubectl"),
        ["--kubeconfig", server.kubeconfig, "--cache-dir", state, ...args],
        options,
      ),

    /** Kills the API server, and starts it again with the same port and data. */
    restart: () => mustRun("bash", [script, "restart", state]),

    /** Raw HTTP. A string body is sent as it is. */
    request: (method, path, body, contentType = "application/json") =>
      new Promise((resolve, reject) => {
        const headers = { authorization: `Bearer ${server.token}`, "content-type": contentType };
        const options = { method, headers, ca: server.ca };
        const request = https.request(server.url + path, options, async (response) => {
          const text = Buffer.concat(await response.toArray()).toString();
          const json = text.startsWith("{") ? JSON.parse(text) : undefined;
          resolve({ status: response.statusCode, headers: response.headers, json, text });
        });
        request.on("error", reject).end(typeof body === "object" ? JSON.stringify(body) : body);
      }),

    /** Creates CRDs, without the conversion webhooks that would make the server call out. */
    async addCrds(crds) {
      for (const crd of crds) {
        const spec = { ...crd.spec, conversion: undefined };
        const { status, text } = await server.request("POST", CRDS, { ...crd, spec });
        if (status !== 201) throw new Error(`${crd.metadata.name}: ${text}`);
      }
      for (const { spec } of crds) {
        const { name } = spec.versions.find((version) => version.served);
        const path = `/apis/${spec.group}/${name}/${spec.names.plural}`;
        for (let tries = 0; (await server.request("GET", path)).status !== 200; tries++) {
          if (tries === 600) throw new Error(`${path} is not served`);
          await setTimeout(100);
        }
      }
    },
  };
  beforeAll(async () => {
    await mustRun("bash", [script, "start", minor, state], { env: { ...process.env, ...env } });
    const config = readFileSync(server.kubeconfig, "utf8");
    server.url = /server: "(.*?)"/.exec(config)[1];
    server.token = /token: "(.*?)"/.exec(config)[1];
    server.ca = readFileSync(join(state, "tls.crt"));
  });
  afterAll(() => mustRun("bash", [script, "stop", state]));
  return server;
}
