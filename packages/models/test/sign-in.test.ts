// How credentials are renewed and waited for. tests/cluster compares kubeconfigs with kubectl.
import { existsSync, readFileSync } from "node:fs";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { connect, createClient } from "@kindsmith/models/client";
import { V1Node } from "@kindsmith/models/v1.34/core/v1";
import { fromContext, podContext, proxyFor, readContext } from "@kindsmith/runtime/internal-http";
import { KubeConfig } from "@kubernetes/client-node";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratch, writeFiles } from "../../../tests/support/paths.js";
import { selfSigned } from "../../../tests/support/self-signed.js";
import { kubeconfigOf, listen } from "../../../tests/support/servers.js";

afterEach(() => vi.unstubAllEnvs());

const tls = selfSigned();
const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const withClientNode = async ({ kubeconfig, ...options }) => {
  const config = new KubeConfig();
  config.loadFromFile(kubeconfig);
  return createClient(config, options);
};

/** A server that takes only the token in `state.token`, and a client's calls for it. */
async function setUp(open, userIn, options = {}, cluster = {}) {
  const state = { token: "1" };
  const server = https.createServer(tls, ({ headers }, response) => {
    const status = headers.authorization === `Bearer ${state.token}` ? 200 : 401;
    response.writeHead(status).end(JSON.stringify({ metadata: { name: "a" } }));
  });
  const folder = scratch({ token: "1" });
  const url = `https://${await listen(server)}`;
  const entry = { server: url, "certificate-authority-data": btoa(tls.cert), ...cluster };
  writeFiles(folder, { config: kubeconfigOf(entry, userIn(folder)) });
  const client = await open({ kubeconfig: join(folder, "config"), ...options });
  const read = (name) => existsSync(join(folder, name)) && readFileSync(join(folder, name), "utf8");
  return { state, folder, read, nodes: client.resource(V1Node) };
}

const apiVersion = "client.authentication.k8s.io/v1";
const plugin = (script) => (folder) => ({
  exec: {
    apiVersion,
    interactiveMode: "Never",
    command: "sh",
    args: ["-c", `cd "$0"; ${script}`, folder],
  },
});
/** Its token is the number of times that it has run. */
const counting = (expiry) =>
  plugin(`echo "$KUBERNETES_EXEC_INFO" >> runs
    echo '{"apiVersion":"${apiVersion}","status":{"token":"'$(grep -c . runs)'","expirationTimestamp":"${expiry}"}}'`);

describe.each([
  ["connect", connect],
  ["createClient", withClientNode],
])("with %s", (_, open) => {
  test("parallel calls share one run of a plugin, and one more after a 401", async () => {
    const { state, nodes, read } = await setUp(open, counting("2999-01-01T00:00:00Z"));
    for (const token of ["1", "2"]) {
      state.token = token;
      await Promise.all(Array.from({ length: 30 }, () => nodes.create({})));
    }
    const runs = read("runs").trim().split("\n").map(JSON.parse);
    const info = { apiVersion, kind: "ExecCredential", spec: { interactive: false } };
    expect(runs).toEqual([info, info]);
    state.token = "none";
    await expect(nodes.get("a")).rejects.toMatchObject({ code: 401 });
  });

  test("a token that has expired is not sent again", async () => {
    const { state, nodes } = await setUp(open, counting("2000-01-01T00:00:00Z"));
    await nodes.get("a");
    state.token = "1";
    await expect(nodes.get("a")).rejects.toMatchObject({ code: 401 });
  });

  test("a stuck plugin ends with the signal, with stop() and with the timeout", async () => {
    const stuck = plugin("echo $$ > next; mv next pid; exec sleep 600");
    const ended = async ({ read }, end) => {
      await eventually(() => read("pid")).toBeTruthy();
      await end();
      await eventually(() => failureOf(() => process.kill(Number(read("pid")), 0))).toBe("ESRCH");
    };
    const [first, second] = [await setUp(open, stuck), await setUp(open, stuck)];
    const stopper = new AbortController();
    const call = first.nodes.get("a", { signal: stopper.signal }).catch((error) => error);
    await ended(first, () => stopper.abort("enough"));
    expect(await call).toBe("enough");
    await ended(second, second.nodes.informer().stop);
    const { nodes } = await setUp(open, stuck, { timeout: 50 });
    await expect(nodes.get("a")).rejects.toThrow("signing in took more than 50 ms");
  });

  test("HTTPS_PROXY is used, and a stalled handshake with it ends at the timeout", async () => {
    const sockets = [];
    const proxy = await listen(net.createServer((socket) => sockets.push(socket.resume())));
    vi.stubEnv("HTTPS_PROXY", proxy);
    vi.stubEnv("NO_PROXY", "other.test");
    const cluster = { server: "https://cluster.test" };
    const { nodes } = await setUp(open, () => ({}), { timeout: 300 }, cluster);
    await expect(nodes.get("a")).rejects.toThrow("silent for 300 ms");
    await eventually(() => sockets.map(({ closed }) => closed)).toEqual([true]);
  });
});

function failureOf(work) {
  try {
    work();
  } catch (error) {
    return error.code;
  }
}

test.each(["server", "proxy-url"])("a %s that stalls its handshake is hung up on", async (key) => {
  const sockets = [];
  const host = await listen(net.createServer((socket) => sockets.push(socket.resume())));
  const cluster = { [key]: `${key === "server" ? "https" : "socks5"}://${host}` };
  const { nodes } = await setUp(connect, () => ({}), { timeout: 300 }, cluster);
  await expect(nodes.get("a")).rejects.toThrow("silent for 300 ms");
  await eventually(() => sockets.map(({ closed }) => closed)).toEqual([true]);
});

test("a rotated token file is followed, and a half written one is outlasted", async () => {
  const { state, nodes, folder } = await setUp(connect, () => ({ tokenFile: "token" }));
  state.token = "2";
  for (const token of ["2\n", ""]) {
    writeFiles(folder, { token });
    expect((await nodes.get("a")).metadata.name).toBe("a");
  }
});

test("a pod's service account serves only where there is no kubeconfig", async () => {
  const folder = scratch({ token: "1", "ca.crt": tls.cert, empty: "" });
  const inPod = (options = {}) => readContext(options, () => podContext(folder));
  vi.stubEnv("KUBECONFIG", join(folder, "missing"));
  vi.stubEnv("KUBERNETES_SERVICE_HOST", "");
  await expect(connect()).rejects.toThrow("there is no kubeconfig here, and this is no pod");

  vi.stubEnv("KUBERNETES_SERVICE_HOST", "::1");
  vi.stubEnv("KUBERNETES_SERVICE_PORT", "6443");
  const { signIn } = fromContext(inPod());
  writeFiles(folder, { token: "2" });
  expect(await signIn()).toMatchObject({
    server: "https://[::1]:6443",
    settings: { ca: tls.cert, headers: { Authorization: "Bearer 2" } },
  });
  expect(() => inPod({ context: "a" })).toThrow("there is no kubeconfig");
  expect(() => inPod({ kubeconfig: join(folder, "empty") })).toThrow("no context is current");
  writeFiles(folder, { missing: kubeconfigOf({ server: "https://cluster.test" }) });
  expect(inPod().name).toBe("test");
});

test.each([
  [false, "", ["localhost", "127.1.2.3", "[::1]"]],
  [true, "", ["a.test", "10.1.2.3"]],
  [false, "*", ["a.test"]],
  [false, "b.test, A.test", ["a.test", "x.a.test"]],
  [true, ".a.test,*.b.test", ["a.test", "b.test", "xa.test"]],
  [false, ".a.test,*.b.test", ["x.a.test", "x.b.test"]],
  [false, "10.0.0.0/8,fd00::/8,[fe00::1]:443", ["10.1.2.3", "[fd00::5]", "[fe00::1]"]],
  [true, "10.0.0.0/8,a.test:6443,1.0.0.0/99", ["11.1.2.3", "a.test"]],
])("going through the proxy is %s with NO_PROXY=%s for %j", (proxied, exempt, hosts) => {
  vi.stubEnv("HTTPS_PROXY", "proxy.test:3128");
  vi.stubEnv("NO_PROXY", exempt || "unrelated.test");
  const chosen = hosts.map((host) => proxyFor(new URL(`https://${host}`))?.host);
  expect(chosen).toEqual(hosts.map(() => (proxied ? "proxy.test:3128" : undefined)));
});
