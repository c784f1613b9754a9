// Serves 5,000 pods on loopback and prints its URL. Its answers are made once, so that the time
// measured is the client's. The namespace `listed` has the pods. The namespace `watched` is
// empty, and a watch of it brings them as events, each in an HTTP chunk as a real server sends it.
// Given a folder with tls.crt and tls.key, it speaks TLS.
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { root } from "./measure.mjs";

const pod = JSON.parse(readFileSync(join(root, "tests/fixtures/pod.json"), "utf8"));
const pods = Array.from({ length: 5000 }, (_, n) => ({
  ...pod,
  metadata: { ...pod.metadata, name: `pod-${n}`, uid: `uid-${n}`, resourceVersion: `${n + 2}` },
}));
const events = Buffer.concat(
  pods.map((object) => {
    const line = `${JSON.stringify({ type: "ADDED", object })}\n`;
    return Buffer.from(`${Buffer.byteLength(line).toString(16)}\r\n${line}\r\n`);
  }),
);

function page({ pathname, searchParams }) {
  if (pathname.endsWith("/pod-0")) return Buffer.from(JSON.stringify(pods[0]));
  const all = pathname.includes("/listed/") ? pods : [];
  const start = Number(searchParams.get("continue"));
  const end = start + (Number(searchParams.get("limit")) || all.length);
  const metadata = { resourceVersion: "1", continue: end < all.length ? `${end}` : undefined };
  const items = all.slice(start, end).map(({ apiVersion: _, kind: __, ...item }) => item);
  return Buffer.from(JSON.stringify({ kind: "PodList", apiVersion: "v1", metadata, items }));
}

const pages = new Map();
const [folder] = process.argv.slice(2);
const read = (name) => readFileSync(join(folder, name));
const server = folder
  ? https.createServer({ cert: read("tls.crt"), key: read("tls.key") })
  : http.createServer();
server.on("request", (request, response) => {
  const url = new URL(request.url, "http://localhost");
  response.writeHead(200, { "content-type": "application/json" });
  if (url.searchParams.has("watch")) {
    response.flushHeaders();
    response.socket.write(events);
    return;
  }
  if (!pages.has(request.url)) pages.set(request.url, page(url));
  response.end(pages.get(request.url));
});
server.listen(0, "127.0.0.1", () =>
  console.log(`${folder ? "https" : "http"}://127.0.0.1:${server.address().port}`),
);
