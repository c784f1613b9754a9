// Asks a real server whether a diff's examples show what they claim to.
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const STRICT = "fieldValidation=Strict";

/** Whether an answer has all that was sent. The server may add to it. */
function keeps(answer, sent) {
  if (typeof sent !== "object" || sent === null) return isDeepStrictEqual(answer, sent);
  return Object.entries(sent).every(([key, member]) => keeps(answer?.[key], member));
}

/** "accepted", or else what a server did with an example. Nothing of it stays stored. */
export async function outcomeOf(server, { example, exampleOld }) {
  const base = example.apiVersion === "v1" ? "/api/v1" : `/apis/${example.apiVersion}`;
  const resources = (await server.request("GET", base)).json?.resources ?? [];
  const resource = resources.find(({ kind, name }) => kind === example.kind && !name.includes("/"));
  if (!resource) return "not served";
  const collection = `${base}${resource.namespaced ? "/namespaces/default" : ""}/${resource.name}`;
  const path = `${collection}/${example.metadata.name}`;
  const hasStatus = resources.some(({ name }) => name === `${resource.name}/status`);
  const first = exampleOld ?? example;
  const setsStatus = (object, before) =>
    hasStatus && object.status && !isDeepStrictEqual(object.status, before?.status);
  const updates = [
    setsStatus(first) && [`${path}/status`, first],
    exampleOld && [path, example],
    exampleOld && setsStatus(example, exampleOld) && [`${path}/status`, example],
  ].filter(Boolean);

  const dryRun = updates.length === 0 ? "&dryRun=All" : "";
  let answer = await server.request("POST", `${collection}?${STRICT}${dryRun}`, first);
  for (const [address, object] of updates) {
    if (answer.status >= 300) break;
    const metadata = { ...object.metadata, resourceVersion: answer.json.metadata.resourceVersion };
    answer = await server.request("PUT", `${address}?${STRICT}`, { ...object, metadata });
  }
  if (!dryRun) await server.request("DELETE", path);
  if (answer.status >= 300) return `refused (${answer.status}): ${answer.json?.message}`;
  // A built-in kind leaves empty values out of its answers.
  const isCustom =
    (await server.request("GET", `${CRDS}/${resource.name}.${example.apiVersion.split("/")[0]}`))
      .status === 200;
  return !isCustom || keeps(answer.json, example) ? "accepted" : "pruned";
}

/** The outcome of each change's example while a server has these CRDs. */
export async function outcomesWith(server, crds, changes) {
  const needed = crds.filter(({ spec }) =>
    changes.some(
      ({ example }) =>
        example.kind === spec.names.kind && example.apiVersion.startsWith(`${spec.group}/`),
    ),
  );
  await server.addCrds(needed);
  for (const { spec } of needed) {
    for (const { name } of spec.versions.filter(({ served }) => served)) {
      const listed = async () => (await server.request("GET", `/apis/${spec.group}/${name}`)).text;
      while (!(await listed()).includes(`"${spec.names.plural}"`)) await setTimeout(50);
    }
  }
  const outcomes = [];
  for (const change of changes) outcomes.push(await outcomeOf(server, change));
  for (const { metadata } of needed) await server.request("DELETE", `${CRDS}/${metadata.name}`);
  for (const { metadata } of needed) {
    while ((await server.request("GET", `${CRDS}/${metadata.name}`)).status !== 404)
      await setTimeout(50);
  }
  return outcomes;
}

/** The changes whose examples the old CRDs do not accept, or the new ones do. */
export async function unconfirmed(server, oldCrds, nextCrds, changes) {
  const before = await outcomesWith(server, oldCrds, changes);
  const after = await outcomesWith(server, nextCrds, changes);
  return changes
    .map(({ example, exampleOld, message }, at) => ({
      message,
      example,
      exampleOld,
      before: before[at],
      after: after[at],
    }))
    .filter(
      ({ before, after }) =>
        before !== "accepted" || !/^(refused \((400|404|422)|pruned|not served)/.test(after),
    );
}
