// The command and the client must get in wherever the real kubectl does, and be refused wherever it is.
import { mkdirSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { dirname, join } from "node:path";
import { connect } from "@kindsmith/models/client";
import { V1CustomResourceDefinition } from "@kindsmith/models/v1.34/apiextensions.k8s.io/v1";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { sampleCrd } from "../support/crds.js";
import { CRDS } from "../support/fake-cluster.js";
import { scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustRun, run } from "../support/run.js";
import { kubeconfigOf, listen } from "../support/servers.js";

const server = useApiServer("1.34");
const folder = scratch();
const read = (name) => readFileSync(join(folder, name), "utf8");

async function certify(name, issuer, extension) {
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
  const signer = issuer ? ` -CA ${issuer}.crt -CAkey ${issuer}.key` : "";
  const args = `req -x509 ${key} -subj /CN=${name} -keyout ${name}.key -out ${name}.crt${signer}`;
  const extensions = extension ? ["-addext", extension] : [];
  await mustRun("openssl", [...args.split(" "), ...extensions], { cwd: folder });
}

beforeAll(async () => {
  await server.addCrds([sampleCrd()]);
  await certify("root");
  await certify("stranger");
  await certify("middle", "root");
  await certify("leaf", "middle", "subjectAltName=IP:127.0.0.1");
  mkdirSync(join(folder, "none"));
  writeFiles(folder, {
    "server.crt": server.ca,
    "both.crt": read("root.crt") + server.ca,
    "trusted/root.crt": read("root.crt"),
    token: server.token,
    wrong: "wrong",
    empty: "",
    "plugin.sh": `echo '{"apiVersion":"'$1'","kind":"ExecCredential","status":{"token":"${server.token}"}}'`,
  });
});
afterEach(() => vi.unstubAllEnvs());

const clientGetsIn = (options) =>
  connect({ retries: 0, ...options })
    .then((client) => client.resource(V1CustomResourceDefinition).list())
    .then(
      () => true,
      (error) => (error instanceof TypeError ? Promise.reject(error) : false),
    );
const kubectl = (args, env) =>
  run(join(dirname(server.kubeconfig), "kubectl"), [...args, "get", "--raw", CRDS], { env });

const tls = () => ({ cert: read("leaf.crt") + read("middle.crt"), key: read("leaf.key") });

/** The real server, behind a certificate that is two steps from its root. */
async function front() {
  const forward = (request, response) => {
    const options = { ca: server.ca, headers: request.headers };
    https.get(server.url + request.url, options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
  };
  return `https://${await listen(https.createServer(tls(), forward))}`;
}

async function redirector() {
  const redirect = (request, response) =>
    response.writeHead(307, { location: server.url + request.url }).end();
  return `https://${await listen(https.createServer(tls(), redirect))}`;
}

/** A proxy that leads to the test's server, whichever host it is asked for. */
async function proxy(secure = true) {
  const tunnel = (secure ? https.createServer(tls()) : http.createServer()).on(
    "connect",
    (_, socket) => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      const upstream = net.connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
      socket.on("error", () => {});
      socket.pipe(upstream).pipe(socket);
    },
  );
  return `${secure ? "https" : "http"}://${await listen(tunnel)}`;
}

test.each([
  ["a root authority", true, { via: front, ca: "root.crt" }],
  ["an intermediate authority", true, { via: front, ca: "middle.crt" }],
  ["a pinned leaf", true, { via: front, ca: "leaf.crt" }],
  ["another authority", false, { via: front, ca: "stranger.crt" }],
  ["no authority", false, { via: front }],
  ["SSL_CERT_FILE", true, { via: front, file: "root.crt" }],
  ["SSL_CERT_DIR", true, { via: front, certificates: "trusted" }],
  [
    "SSL_CERT_FILE and another authority",
    false,
    { via: front, ca: "stranger.crt", file: "root.crt" },
  ],
  ["a proxy that the authority signed", true, { ca: "both.crt", proxied: true }],
  ["a proxy that it did not", false, { ca: "server.crt", proxied: true }],
  ["a redirect", true, { via: redirector, ca: "both.crt" }],
  ["a redirect to a server that is not trusted", false, { via: redirector, ca: "root.crt" }],
  ["a token and a missing file", true, { ca: "server.crt", user: { tokenFile: "gone" } }],
  ["a token and an empty file", true, { ca: "server.crt", user: { tokenFile: "empty" } }],
  ["a token and a wrong file", false, { ca: "server.crt", user: { tokenFile: "wrong" } }],
  [
    "a wrong token and a file",
    true,
    { ca: "server.crt", user: { token: "x", tokenFile: "token" } },
  ],
])("with %s, getting in is %s", async (_, accepted, setting) => {
  const { via, ca, file = "empty", certificates = "none", proxied, user } = setting;
  const cluster = {
    server: via ? await via() : server.url,
    "certificate-authority": ca,
    "proxy-url": proxied ? await proxy() : undefined,
  };
  writeFiles(folder, { config: kubeconfigOf(cluster, { token: server.token, ...user }) });
  const config = ["--kubeconfig", join(folder, "config")];
  const env = {
    ...process.env,
    SSL_CERT_FILE: join(folder, file),
    SSL_CERT_DIR: join(folder, certificates),
  };
  const theirs = await kubectl(config, env);
  expect(theirs.status, theirs.stderr).toBe(accepted ? 0 : 1);
  const ours = await kindsmith(["generate", ...config, "--out", scratch()], { env });
  expect(ours.status, ours.stderr).toBe(accepted ? 0 : 2);
  expect(ours.stderr).not.toContain("internal error");
  for (const name of ["SSL_CERT_FILE", "SSL_CERT_DIR"]) vi.stubEnv(name, env[name]);
  expect(await clientGetsIn({ kubeconfig: config[1] })).toBe(accepted);
});

const V1 = "client.authentication.k8s.io/v1";
const plugin = (apiVersion, more = {}, printed = apiVersion) => ({
  token: undefined,
  exec: { apiVersion, command: "sh", args: [join(folder, "plugin.sh"), printed], ...more },
});
const never = { interactiveMode: "Never" };
const twice = (text) => {
  const config = JSON.parse(text);
  return JSON.stringify({ ...config, users: [...config.users, ...config.users] });
};

// The command reads a kubeconfig with the same code, and costs a process for each case.
test.each([
  ["as-groups", true, { user: { as: "é", "as-groups": ["a", "system:masters"] } }],
  ["as, without the group", false, { user: { as: "someone" } }],
  ["as-groups without as", false, { user: { "as-groups": ["system:masters"] } }],
  ["a token file alone", true, { user: { token: undefined, tokenFile: "token" } }],
  ["a missing token file alone", false, { user: { token: undefined, tokenFile: "gone" } }],
  ["a token and a username", false, { user: { username: "a", password: "b" } }],
  ["a plugin", true, { user: plugin(V1, never) }],
  ["a beta plugin without a mode", true, { user: plugin(`${V1}beta1`) }],
  ["a v1 plugin without a mode", false, { user: plugin(V1) }],
  ["an alpha plugin", false, { user: plugin(`${V1}alpha1`, never) }],
  ["a plugin that prints another version", false, { user: plugin(V1, never, `${V1}beta1`) }],
  ["a wrong token and a plugin", false, { user: { ...plugin(V1, never), token: "x" } }],
  ["an authority and no check", false, { cluster: { "insecure-skip-tls-verify": true } }],
  ["two authorities", false, { cluster: { "certificate-authority-data": btoa("-----BEGIN ") } }],
  ["a user who stands twice", false, { saved: twice }],
  ["tabs, CRLF and a BOM", true, { saved: (text) => `\ufeff${text.replaceAll(',"', ',\r\n\t"')}` }],
  ["UTF-16", true, { saved: (text) => Buffer.from(`\ufeff${text}`, "utf16le") }],
])("with %s, the client's getting in is %s", async (_, accepted, { user, cluster, saved }) => {
  const entry = { server: server.url, "certificate-authority": "server.crt", ...cluster };
  const text = kubeconfigOf(entry, { token: server.token, ...user });
  writeFiles(folder, { config: saved?.(text) ?? text });
  const kubeconfig = join(folder, "config");
  const theirs = await kubectl(["--kubeconfig", kubeconfig]);
  expect(theirs.status, theirs.stderr).toBe(accepted ? 0 : 1);
  expect(await clientGetsIn({ kubeconfig })).toBe(accepted);
});

test("HTTPS_PROXY leads both to a server whose name only the proxy knows", async () => {
  const cluster = {
    server: "https://cluster.test",
    "certificate-authority": "server.crt",
    "tls-server-name": "127.0.0.1",
  };
  writeFiles(folder, { config: kubeconfigOf(cluster, { token: server.token }) });
  vi.stubEnv("KUBECONFIG", join(folder, "config"));
  vi.stubEnv("HTTPS_PROXY", await proxy(false));
  vi.stubEnv("NO_PROXY", "other.test,.cluster.test");
  const theirs = await kubectl([], process.env);
  expect(theirs.status, theirs.stderr).toBe(0);
  expect(await clientGetsIn({})).toBe(true);
});

test("validate and diff read the whole API of a real server", async () => {
  const cwd = scratch({
    "crd.json": JSON.stringify(sampleCrd()),
    "a.yaml": "{apiVersion: acme.io/v1, kind: Widget, metadata: {name: a}, spec: {size: big}}",
    "b.yaml": "{apiVersion: v1, kind: Endpoints, metadata: {name: a}}",
  });
  const config = ["--kubeconfig", server.kubeconfig];
  const checked = await kindsmith(["validate", "a.yaml", "b.yaml", ...config], { cwd });
  expect(checked).toMatchObject({ status: 1, stderr: "" });
  expect(checked.stdout).toMatch(
    /size: must be.*Endpoints is deprecated.*context kindsmith \(Kubernetes 1\.34\): 1 valid, 1 invalid/s,
  );
  expect((await kindsmith(["diff", "crd.json", ...config], { cwd })).stdout).toContain(
    "no changes",
  );
});
