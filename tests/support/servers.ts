import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** Starts a server on loopback for the current test, and gives its `host:port`. */
export async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return `127.0.0.1:${server.address().port}`;
}

/** The URL of a new HTTP server on loopback. */
export const serve = async (handler) => `http://${await listen(createServer(handler))}`;

/** A kubeconfig with one context, named `test`. */
export const kubeconfigOf = (cluster, user = {}) =>
  JSON.stringify({
    "current-context": "test",
    contexts: [{ name: "test", context: { cluster: "c", user: "u" } }],
    clusters: [{ name: "c", cluster }],
    users: [{ name: "u", user }],
  });
