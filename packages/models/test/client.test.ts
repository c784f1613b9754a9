import { getEventListeners } from "node:events";
import { gzipSync } from "node:zlib";
import { createClient, isNotFound } from "@kindsmith/models/client";
import { V1ConfigMap, V1Node, V1Pod, V1PodList } from "@kindsmith/models/v1.34/core/v1";
import { KubeConfig } from "@kubernetes/client-node";
import { describe, expect, test } from "vitest";
import { kubeconfigOf, serve } from "../../../tests/support/servers.js";

/** A server that gives the answers in turn, and then leaves requests open. */
async function scripted(answers, options = {}) {
  const requests = [];
  const url = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://test");
    const entry = { pathname, query: Object.fromEntries(searchParams), closed: false, request };
    response.on("close", () => Object.assign(entry, { closed: true }));
    answers[requests.push(entry) - 1]?.(response);
  });
  const config = new KubeConfig();
  const cluster = { server: `${url}/prefix/`, "insecure-skip-tls-verify": true };
  config.loadFromString(kubeconfigOf(cluster, { token: "secret" }));
  const client = createClient(config, options);
  return { client, requests, maps: client.resource(V1ConfigMap, { namespace: "shop" }) };
}

const json =
  (body, code = 200, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end(JSON.stringify(body));
const failure = (code, headers) => json({ kind: "Status", message: "no", code }, code, headers);
const reset = (response) => response.destroy();
const map = (name, resourceVersion = "1", more = {}) => ({
  metadata: { name, namespace: "shop", uid: name, resourceVersion, ...more },
});
const list = (resourceVersion, items, more) =>
  json({ metadata: { resourceVersion, ...more }, items });
const lines = (events) =>
  events.map(([type, object]) => `${JSON.stringify({ type, object })}\n`).join("");
const endedWatch =
  (...events) =>
  (response) =>
    response.end(lines(events));
const openWatch =
  (...events) =>
  (response) =>
    response.write(lines(events));
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

async function take(events, count) {
  const taken = [];
  for await (const { type, object } of events) {
    if (taken.push(`${type} ${object.metadata.name}`) === count) break;
  }
  return taken;
}

describe("requests", () => {
  test("are signed, keep the server's path, and are repeated after 429 or a lost connection", async () => {
    const busy = failure(503, { "retry-after": "0" });
    const { maps, requests } = await scripted([failure(429), reset, busy, json(map("a"))]);
    const { signal } = new AbortController();
    expect(await maps.get("a", { signal })).toBeInstanceOf(V1ConfigMap);
    expect(requests[3].pathname).toBe("/prefix/api/v1/namespaces/shop/configmaps/a");
    expect(requests[3].request.headers.authorization).toBe("Bearer secret");
    await eventually(() => getEventListeners(signal, "abort")).toEqual([]);
  });

  test.each([
    ["429 past the limit", [failure(429), failure(429)], "no (429, POST /api/v1/"],
    ["a write's lost connection", [reset], "socket hang up"],
    ["500", [failure(500)], "no (500, POST"],
    ["a proxy's page", [(response) => response.writeHead(502).end("<h1>Down</h1>")], "<h1>Down"],
    ["a success that is not JSON", [(response) => response.end("<html>")], "is not JSON"],
  ])("fail for %s", async (_, answers, message) => {
    const { maps, requests } = await scripted(answers, { retries: 1 });
    await expect(maps.create(map("a"))).rejects.toThrow(message);
    expect(requests.length).toBe(answers.length);
  });

  test.each(["plain", "é", "日本 🚀"])("read the text %s, zipped or not", async (text) => {
    const object = { ...map("a"), data: { text: text.repeat(300_000) } };
    const zipped = (response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(JSON.stringify(object)));
    const { maps } = await scripted([json(object), zipped]);
    expect((await maps.get("a")).data).toEqual(object.data);
    expect((await maps.get("a")).data).toEqual(object.data);
  });

  test("end on silence, and on their signal while waiting for an answer or a retry", async () => {
    const silent = await scripted([], { timeout: 20 });
    await expect(silent.maps.get("a")).rejects.toThrow("the server was silent for 20 ms");
    for (const answer of [() => {}, failure(429, { "retry-after": "3600" })]) {
      const { maps, requests } = await scripted([answer]);
      const controller = new AbortController();
      const result = maps.get("a", { signal: controller.signal }).catch((error) => error);
      await eventually(() => requests.length).toBe(1);
      controller.abort("enough");
      expect(await result).toBe("enough");
    }
  });

  test("that would reach another object are refused unsent", async () => {
    const { client, maps, requests } = await scripted([]);
    for (const name of ["", ".", "..", "a/status", "a%2Fb", undefined]) {
      await expect(maps.delete(name)).rejects.toThrow(TypeError);
      if (name !== undefined)
        await expect(maps.list({ namespace: name })).rejects.toThrow(TypeError);
    }
    await expect(client.resource(V1ConfigMap).get("a")).rejects.toThrow("give a namespace");
    await expect(maps.create(map("a", "", { namespace: "b" }))).rejects.toThrow('namespace "b"');
    await expect(maps.apply(map("a"))).rejects.toThrow("needs a fieldManager");
    await expect(maps.patchStatus("a", {})).rejects.toThrow("has no status subresource");
    await expect(maps.list({ labelSelector: { a: "b,c=d" } })).rejects.toThrow("not a value");
    expect(() => client.resource(V1Node, { namespace: "a" })).toThrow("cluster-scoped");
    expect(() => client.resource(V1PodList)).toThrow("V1PodList is not a kind");
    expect(requests).toEqual([]);
  });

  test("an update sends a changed copy, and refuses one that would be dropped unseen", async () => {
    const { maps, requests } = await scripted(Array(5).fill(json(map("a"))));
    const data = { mode: "fast" };
    await maps.update("a", (old) => ({ ...old, data }));
    await expect(maps.update("a", () => ({ metadata: { name: "a" }, data }))).rejects.toThrow(
      "without the uid",
    );
    // What an arrow function assigned may have metadata of its own, as a pod template does.
    await maps.update("a", (old) => (old.template = { metadata: { name: "a" } }));
    expect(requests.map(({ request }) => request.method).join()).toBe("GET,PUT,GET,GET,PUT");
  });

  test("a log comes whole, or line by line with its empty and unfinished ones", async () => {
    const text = "é\n\nlast";
    const { client, requests } = await scripted(Array(2).fill((response) => response.end(text)));
    const pods = client.resource(V1Pod, { namespace: "shop" });
    expect(await pods.logs("a", { tailLines: 3 })).toBe(text);
    const lines = [];
    for await (const line of pods.streamLogs("a")) lines.push(line);
    expect(lines).toEqual(["é", "", "last"]);
    expect(requests.map(({ query }) => query)).toEqual([{ tailLines: "3" }, { follow: "true" }]);
  });

  test("a list whose pages expire starts again, without repeating an item", async () => {
    const first = list("1", [map("a")], { continue: "next" });
    const { maps, requests } = await scripted([
      first,
      failure(410),
      list("2", [map("a"), map("b")]),
    ]);
    const { items, metadata } = await maps.list({ pageSize: 1 });
    expect([items.length, metadata.resourceVersion]).toEqual([2, "2"]);
    expect(requests.map(({ query }) => query)).toEqual([
      { limit: "1" },
      { limit: "1", continue: "next" },
      {},
    ]);
  });
});

describe("a watch", () => {
  test("resumes from its last event or bookmark, and lists again on 410", async () => {
    const { maps, requests } = await scripted([
      list("1", [map("a"), map("b"), map("same")]),
      endedWatch(["MODIFIED", map("a", "2")]),
      endedWatch(["BOOKMARK", { metadata: { resourceVersion: "7" } }]),
      failure(403),
      endedWatch(["ERROR", { kind: "Status", code: 410 }]),
      list("9", [map("b", "8", { uid: "new" }), map("same")]),
      openWatch(["ADDED", map("c", "10")]),
    ]);
    const errors = [];
    const events = await take(maps.watch({ onError: (error) => errors.push(error.code) }), 8);
    expect(events.join()).toBe(
      "ADDED a,ADDED b,ADDED same,MODIFIED a,DELETED a,DELETED b,ADDED b,ADDED c",
    );
    expect(requests.map(({ query }) => query.resourceVersion ?? "list").join()).toBe(
      "list,1,2,7,7,list,9",
    );
    expect(requests[1].query.allowWatchBookmarks).toBe("true");
    expect(errors).toEqual([403]);
    await eventually(() => requests[6].closed).toBe(true);
  });

  test.each([
    ["an error", lines([["ERROR", { kind: "Status", code: 500 }]])],
    ["a line that is not JSON", "<html>\n"],
  ])("tells of the events that arrive together with %s", async (_, last) => {
    const { maps, requests } = await scripted([
      (response) => response.end(lines([["ADDED", map("a", "2")]]) + last),
      openWatch(["ADDED", map("b", "3")]),
    ]);
    const errors = [];
    const events = maps.watch({ resourceVersion: "1", onError: (error) => errors.push(error) });
    expect(await take(events, 2)).toEqual(["ADDED a", "ADDED b"]);
    expect([errors.length, requests[1].query.resourceVersion]).toEqual([1, "2"]);
  });

  test("waits longer after each attempt that brings nothing", async () => {
    const times = [];
    const empty = (response) => response.end(() => times.push(performance.now()));
    const { maps } = await scripted([...Array(5).fill(empty), openWatch(["ADDED", map("a", "2")])]);
    await take(maps.watch({ resourceVersion: "1" }), 1);
    expect(times[4] - times[3]).toBeGreaterThan(350);
  });

  test("ends quietly on its signal", async () => {
    const { maps, requests } = await scripted([list("1", []), openWatch()]);
    const controller = new AbortController();
    const events = take(maps.watch({ signal: controller.signal }), 1);
    await eventually(() => requests.length).toBe(2);
    controller.abort();
    expect(await events).toEqual([]);
    await eventually(() => requests[1].closed).toBe(true);
  });

  test("throws a refusal of its first request, but outlasts a temporary failure", async () => {
    const { maps } = await scripted([failure(500), failure(404)]);
    expect(isNotFound(await take(maps.watch(), 1).catch((error) => error))).toBe(true);
  });

  test("throws if the kind can be listed but not watched", async () => {
    const { maps } = await scripted([list("1", []), failure(405)]);
    await expect(take(maps.watch(), 1)).rejects.toMatchObject({ code: 405 });
  });

  test("reports an object that does not fit its class, and goes on", async () => {
    const bad = (name, version) => ({ ...map(name, version), data: { n: 1 } });
    const { maps } = await scripted([
      list("1", [bad("a"), map("b")]),
      openWatch(["MODIFIED", bad("b", "2")], ["DELETED", bad("b", "3")]),
    ]);
    const errors = [];
    const events = maps.watch({ onError: (error) => errors.push(error.message) });
    expect(await take(events, 2)).toEqual(["ADDED b", "DELETED b"]);
    expect(errors[0]).toBe("ConfigMap shop/a: data.n: expected a string, found number");
  });
});

describe("an informer", () => {
  test("serves its cache, and tells a late listener or loop of what it holds", async () => {
    const items = [map("a", "1", { labels: { app: "web" } }), map("b")];
    let send = (_events) => {};
    const watch = (response) => {
      send = (events) => response.write(lines(events));
    };
    const { client, requests } = await scripted([list("1", items), watch]);
    const errors = [];
    const informer = client
      .resource(V1ConfigMap)
      .informer({ onError: (error) => errors.push(error) });
    await informer.ready;
    expect(informer.get("a", { namespace: "shop" })).toBeInstanceOf(V1ConfigMap);
    expect(informer.list({ labelSelector: { app: "web" } }).length).toBe(1);
    expect(informer.list({ namespace: "other" })).toEqual([]);

    informer.subscribe(({ type }) => (type === "DELETED" ? Promise.reject("broken") : undefined));
    const looped = take(informer, Infinity);
    await eventually(() => requests.length).toBe(2);
    send([["DELETED", map("a", "2")]]);
    await eventually(() => errors).toEqual(["broken"]);
    await informer.stop();
    expect(await looped).toEqual(["ADDED a", "ADDED b", "DELETED a"]);
    expect(informer.list().length).toBe(1);
    await eventually(() => requests[1].closed).toBe(true);
  });

  test("is never ready if it is refused or stopped first", async () => {
    const { maps } = await scripted([failure(403)]);
    const refused = maps.informer({ onError() {} });
    await expect(refused.ready).rejects.toMatchObject({ code: 403 });
    await expect(take(refused, 1)).rejects.toMatchObject({ code: 403 });
    await expect(maps.informer({ signal: AbortSignal.abort("early") }).ready).rejects.toBe("early");
  });
});
