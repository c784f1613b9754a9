import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { node, root, sample, work, write } from "../measure.mjs";

const PROGRAMS = {
  ours: `import { connect } from "@kindsmith/models/client";
    import { V1Pod } from "@kindsmith/models/v1.34/core/v1";
    const client = await connect({ kubeconfig: "kubeconfig" });
    const pod = await client.resource(V1Pod, { namespace: "listed" }).get("pod-0");`,
  theirs: `import { CoreV1Api, KubeConfig } from "@kubernetes/client-node";
    const config = new KubeConfig();
    config.loadFromFile("kubeconfig");
    const api = config.makeApiClient(CoreV1Api);
    const pod = await api.readNamespacedPod({ namespace: "listed", name: "pod-0" });`,
};

const kubeconfigFor = (server) => `current-context: bench
contexts: [{ name: bench, context: { cluster: bench, user: bench } }]
clusters: [{ name: bench, cluster: { server: "${server}", certificate-authority: tls.crt } }]
users: [{ name: bench, user: { token: bench } }]
`;

/** Times a whole process, Node's own start included. */
function timer([name, program]) {
  const file = write(`${name}.mjs`, `${program}\nconsole.log(pod.metadata.name);`);
  const measure = () => {
    const { ms, stdout } = node([file]);
    assert.equal(stdout, "pod-0\n");
    return ms;
  };
  return [name, measure];
}

export async function* rows() {
  const timers = Object.fromEntries(Object.entries(PROGRAMS).map(timer));
  const subject = "-subj /CN=bench -addext subjectAltName=IP:127.0.0.1";
  const args = `req -x509 -newkey rsa:2048 -nodes ${subject} -keyout tls.key -out tls.crt`;
  execFileSync("openssl", args.split(" "), { cwd: work, stdio: "ignore" });
  const server = spawn(process.execPath, [join(root, "bench/pod-server.mjs"), work]);
  try {
    write("kubeconfig", kubeconfigFor(String(await once(server.stdout, "data")).trim()));
    yield {
      work: "Start a program, sign in and get one object",
      unit: "ms",
      ...sample(21, timers),
      peer: "client-node",
      times: 5,
    };
  } finally {
    server.kill();
  }
}
