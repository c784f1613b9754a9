import net from "node:net";
import { listen } from "../../support/servers.js";

/** A proxy on loopback that passes a test server's bytes on, until it is told to cut or stall them. */
export async function tcpProxy(server) {
  const links = new Set();
  let stalled = false;
  const proxy = net.createServer((near) => {
    const link = { near, alive: !stalled };
    links.add(link);
    near.on("error", () => {}).on("close", () => links.delete(link));
    if (stalled) return;
    const far = net.connect(new URL(server.url).port, "127.0.0.1").on("error", () => {});
    near.on("data", (bytes) => link.alive && far.write(bytes)).on("close", () => far.destroy());
    far.on("data", (bytes) => link.alive && near.write(bytes));
    far.on("close", () => link.alive && near.end());
  });
  return {
    url: `https://${await listen(proxy)}`,
    cut() {
      for (const { near } of links) near.resetAndDestroy();
    },
    /** Drops all bytes from now on, and closes nothing. These connections never recover. */
    stall() {
      stalled = true;
      for (const link of links) link.alive = false;
    },
    /** Lets new connections through again. */
    resume() {
      stalled = false;
    },
  };
}
