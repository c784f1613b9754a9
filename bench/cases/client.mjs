import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { root, write } from "../measure.mjs";
import { takeTurns } from "../turns.mjs";

const WORK = { list: "List 5,000 pods from a server", watch: "Take 5,000 watch events" };

/** kubernetes-fluent-client decodes nothing, nor does client-node's watch. */
const PEERS = [
  { client: "client-node", peer: "client-node" },
  { client: "fluent", peer: "kubernetes-fluent-client" },
];

export async function* rows() {
  const server = spawn(process.execPath, [join(root, "bench/pod-server.mjs")]);
  try {
    const url = String(await once(server.stdout, "data")).trim();
    const kubeconfig = write("kubeconfig", JSON.stringify(kubeconfigFor(url)));
    const ms = await takeTurns({
      script: join(root, "bench/client-sample.mjs"),
      args: [kubeconfig],
      libraries: ["ours", ...PEERS.map(({ client }) => client)],
      steps: Object.keys(WORK),
      starts: 3,
      rounds: 5,
    });
    for (const [step, work] of Object.entries(WORK)) {
      for (const { client, peer } of PEERS) {
        yield { work, unit: "ms", ours: ms[step].ours, peer, theirs: ms[step][client] };
      }
    }
  } finally {
    server.kill();
  }
}

const kubeconfigFor = (server) => ({
  "current-context": "bench",
  contexts: [{ name: "bench", context: { cluster: "bench", user: "bench" } }],
  clusters: [{ name: "bench", cluster: { server, "insecure-skip-tls-verify": true } }],
  users: [{ name: "bench", user: { token: "bench" } }],
});
