import { runInNewContext } from "node:vm";
import { loadApi } from "@kindsmith/core/sources/load";
import { exampleWriter } from "@kindsmith/targets/examples";
import { loadTargets } from "@kindsmith/targets/load";
import { expect, test } from "vitest";
import { bundle } from "../../../tests/support/bundle.js";
import { crdFolder, object, whole, widget } from "../../../tests/support/crds.js";

const api = await loadApi([crdFolder(widget(object({ size: whole })))]);
const kind = api.kinds.find(({ resource }) => resource);
const objects = ["web", "3-tier"].map((name) => ({
  ...{ name: "acme", version: "1.0.0", options: {}, edition: { prefix: "", api }, kind },
  manifest: { apiVersion: "acme.io/v1", kind: "Widget", metadata: { name }, spec: { size: 1 } },
}));

test.each([
  ["models", /^import { V1Widget } .*;\n\nconst webWidget = new V1.*const tierWidget = new V1/s],
  ["pulumi", /^import { Widget } .*webWidget = new Widget\("web", .*new Widget\("3-tier", /s],
  ["python", /^from acme.acme_io.v1 import Widget\n\nweb_widget: Widget = .*tier_widget: W/s],
  ["go", /^import \(.*var webWidget = &acmev1.Widget{.*var tierWidget = &acmev1.Widget{/s],
])("%s writes several manifests as one program, without Node", async (target, expected) => {
  const script = await bundle(`
    import { example } from "@kindsmith/targets/${target}/example";
    globalThis.code = example(JSON.parse(input), 80).code;`);
  const page = { input: JSON.stringify(objects), TextDecoder, TextEncoder };
  runInNewContext(script, page);
  expect(page.code).toMatch(expected);
  expect((await exampleWriter(target))(objects, 80).code).toBe(page.code);
});

test("a user's target writes examples too, and is named when it fails", async () => {
  const writerOf = async (example) => {
    const options = { style: { description: "How.", default: "plain" } };
    const [target] = await loadTargets([{ name: "own", options, emit: () => [], example }]);
    return exampleWriter(target);
  };
  const style = ([{ options }]) => ({ label: "Own", language: "text", code: options.style });
  expect((await writerOf(style))(objects, 80).code).toBe("plain");
  expect(await writerOf(undefined)).toBeUndefined();
  const wrong = await writerOf(() => ({ label: "Own", language: "text" }));
  expect(() => wrong(objects, 80)).toThrow(/the target own failed: .*at code: expected a string/);
});
