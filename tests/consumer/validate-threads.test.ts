import { join } from "node:path";
import { checkFiles } from "@kindsmith/manifests/check-files";
import { openManifests } from "@kindsmith/manifests/open";
import { emptySummary } from "@kindsmith/manifests/result";
import { loadTargets } from "@kindsmith/manifests/targets";
import { Threads } from "@kindsmith/manifests/threads/threads";
import { expect, test } from "vitest";
import { sampleCrd } from "../support/crds.js";
import { root, scratch } from "../support/paths.js";

const FORMS = [
  (n, text) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a${n}}\ndata: {a: a${text}}\n`,
  (n, text) => `apiVersion: v1\nkind: Secret\nmetadata: {name: A${n}}\n# ${text}`,
  (n, text) =>
    `{apiVersion: acme.io/v1, kind: Lamp, metadata: {name: a}, spec: {size: a${n}}} # ${text}`,
  (_, text) => `settings: [${text}]`,
  (_, text) => `a: [ # ${text}`,
];

async function check(folder, threads) {
  const targets = await loadTargets({
    apis: [],
    clusters: [],
    crds: [],
    defaultMinor: () => "1.34",
  });
  const files = await openManifests([folder], { threads });
  const summary = emptySummary("1.34");
  const options = { skipKinds: [], ignoreUnknownKinds: false, threads };
  const all = [];
  for await (const each of checkFiles(files, targets, summary, options)) all.push(each);
  return { all, summary };
}

test.each([
  ["many", 600, ""],
  ["large", 20, "x".repeat(70_000)],
])("%s files give the same results in threads, in the same order", async (_, length, text) => {
  const files = Array.from({ length }, (_, n) => [`${n}.yaml`, FORMS[n % FORMS.length](n, text)]);
  const crd = JSON.stringify(sampleCrd("Lamp", "acme.io"));
  const folder = scratch({ ...Object.fromEntries(files), "3-crd.json": crd });
  const share = { processors: 2, files: 250, bytes: 500_000 };
  const threads = new Threads(join(root, "tools/codegen/dist/validate-worker.js"), share);
  try {
    const shared = await check(folder, threads);
    expect(threads.count).toBe(2);
    expect(shared.summary).toMatchObject({ invalid: (2 * length) / 5, unreadable: length / 5 });
    expect(shared).toEqual(await check(folder));
  } finally {
    await threads.stop();
  }
});
