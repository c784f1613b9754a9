import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { sampleCrd } from "../support/crds.js";
import { scratch, writeFiles } from "../support/paths.js";
import { kindsmith, mustRun } from "../support/run.js";
import { kubeconfigOf, listen } from "../support/servers.js";

const server = useApiServer("1.34");
const folder = scratch();
const read = (name) => readFileSync(join(folder, name), "utf8");

beforeAll(async () => {
  await server.addCrds([sampleCrd()]);
  const subject = "-subj /CN=user -addext subjectAltName=DNS:front.test";
  const args = `req -x509 -newkey rsa:2048 -nodes ${subject} -keyout own.key -out own.crt`;
  await mustRun("openssl", args.split(" "), { cwd: folder });
  writeFiles(folder, {
    "ca.crt": server.ca,
    token: `${server.token}\n`,
    "plugin.cjs": `#!/usr/bin/env node
const { apiVersion, spec } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
if (process.argv[2] !== spec.cluster.server) { console.error("session expired"); process.exit(3); }
console.log(JSON.stringify({ apiVersion, kind: "ExecCredential", status: JSON.parse(process.env.STATUS) }));`,
  });
  chmodSync(join(folder, "plugin.cjs"), 0o755);
});

const plugin = (status, url = server.url) => ({
  apiVersion: "client.authentication.k8s.io/v1",
  interactiveMode: "IfAvailable",
  command: "./plugin.cjs",
  args: [url],
  env: [{ name: "STATUS", value: JSON.stringify(status) }],
  provideClusterInfo: true,
});

function generate(user, cluster = {}) {
  const entry = { server: server.url, "certificate-authority": "ca.crt", ...cluster };
  writeFiles(folder, { config: kubeconfigOf(entry, user) });
  return kindsmith(["generate", "--kubeconfig", join(folder, "config"), "--out", scratch()]);
}

const SUCCESS = { status: 0, stdout: expect.stringContaining("Read 1 kind"), stderr: "" };

test.each([
  ["a token file", () => [{ tokenFile: "token" }]],
  ["an exec plugin", () => [{ exec: plugin({ token: server.token }) }]],
  [
    "an OIDC token",
    () => [{ "auth-provider": { name: "oidc", config: { "id-token": server.token } } }],
  ],
  [
    "impersonation",
    () => [{ token: server.token, as: "someone", "as-groups": ["a", "system:masters"] }],
  ],
  [
    "an inline authority",
    () => [
      { token: server.token },
      {
        "certificate-authority": undefined,
        "certificate-authority-data": server.ca.toString("base64"),
      },
    ],
  ],
  [
    "no check of the certificate",
    () => [
      { token: server.token },
      { "certificate-authority": undefined, "insecure-skip-tls-verify": true },
    ],
  ],
])("signs in with %s", async (_, entries) => {
  expect(await generate(...entries())).toEqual(SUCCESS);
});

test.each([
  ['refused the credentials of context "test" (401', () => [{ token: "wrong" }]],
  ['User "nobody" cannot list resource', () => [{ token: server.token, as: "nobody" }]],
  [
    "its certificate is not trusted",
    () => [{ token: server.token }, { "certificate-authority": "own.crt" }],
  ],
  [
    "does not match certificate",
    () => [{ token: server.token }, { "tls-server-name": "other.test" }],
  ],
  ["session expired", () => [{ exec: plugin({}, "another") }]],
  ["gave no token and no certificate", () => [{ exec: plugin({}) }]],
  [
    "is not installed. Get it here",
    () => [{ exec: { ...plugin({}), command: "./none", installHint: "Get it here" } }],
  ],
  ["must be given together", () => [{ "client-certificate": "own.crt" }]],
  [
    "certificate and key cannot be used",
    () => [{ "client-certificate": "own.crt", "client-key": "ca.crt" }],
  ],
  ["use your cloud's exec plugin", () => [{ "auth-provider": { name: "gcp" } }]],
])("fails with: %s", async (message, entries) => {
  const { status, stderr } = await generate(...entries());
  expect(stderr).toContain(message);
  expect(stderr).not.toContain(server.token);
  expect(stderr).not.toContain("internal error");
  expect(status).toBe(2);
});

test("signs in with a client certificate, from files, inline or from a plugin", async () => {
  // The test server has no client authority, so a front that demands the certificate stands before it.
  const [cert, key] = [read("own.crt"), read("own.key")];
  const front = https.createServer(
    { cert, key, ca: cert, requestCert: true },
    async (request, response) => response.end((await server.request("GET", request.url)).text),
  );
  const url = `https://${await listen(front)}`;
  const cluster = {
    server: url,
    "certificate-authority": "own.crt",
    "tls-server-name": "front.test",
  };
  for (const user of [
    { "client-certificate": "own.crt", "client-key": "own.key" },
    { "client-certificate-data": btoa(cert), "client-key-data": btoa(key) },
    { exec: plugin({ clientCertificateData: cert, clientKeyData: key }, url) },
  ]) {
    expect(await generate(user, cluster)).toEqual(SUCCESS);
  }
  expect((await generate({}, cluster)).status).toBe(2);
});

test("goes through an HTTP or a SOCKS proxy-url", async () => {
  const { host, port } = new URL(server.url);
  const asked = [];
  const tunnel = (socket) => {
    const upstream = net.connect(port, "127.0.0.1").on("error", () => {});
    socket
      .on("error", () => {})
      .pipe(upstream)
      .pipe(socket);
  };
  const connect = http.createServer().on("connect", (request, socket) => {
    asked.push(request.url, request.headers["proxy-authorization"]);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    tunnel(socket);
  });
  const socks = net.createServer(async (socket) => {
    const answer = (...bytes) => socket.write(Buffer.from(bytes));
    const next = async () => (await once(socket, "data"))[0];
    if ((await next()).subarray(2).includes(2)) {
      answer(5, 2);
      asked.push(String(await next()));
      answer(1, 0);
    } else answer(5, 0);
    const request = await next();
    asked.push(`${request.subarray(4, 8).join(".")}:${request.readUInt16BE(8)}`);
    answer(5, 0, 0, 1, 0, 0, 0, 0, 0, 0);
    tunnel(socket);
  });
  const [plain, sock] = [await listen(connect), await listen(socks)];
  for (const proxy of [`http://a:b@${plain}`, `socks5://${sock}`, `socks5://a:b@${sock}`]) {
    expect(await generate({ token: server.token }, { "proxy-url": proxy })).toEqual(SUCCESS);
  }
  expect(asked).toEqual([host, `Basic ${btoa("a:b")}`, host, "\x01\x01a\x01b", host]);
});
