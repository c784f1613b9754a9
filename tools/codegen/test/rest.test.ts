import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { crdFolder, widget } from "../../../tests/support/crds.js";
import { documentsAt, filesUnder } from "../../../tests/support/files.js";
import { samplesIn } from "../../../tests/support/manual.js";
import { caseNames, cases, scratch, writeFiles } from "../../../tests/support/paths.js";
import { restTypeCheck } from "../../../tests/support/rest.js";
import { generateTarget, typeErrors } from "../../../tests/support/run.js";
import { WRONG_TYPE } from "../../../tests/support/static-types.js";
import { loadApi } from "../dist/index.js";

test("the cases' valid objects compile, and those of a wrong type do not", async () => {
  const crds = caseNames.map((name) => join(cases, name, "crd.yaml"));
  const [folder, api] = [await generateTarget("rest", crds), await loadApi(crds)];
  const check = (object) => restTypeCheck(api, object);
  const objects = (names, file) => names.flatMap((name) => documentsAt(join(cases, name, file)));
  // That case has a fraction for an integer, and TypeScript has only `number`.
  const wrong = WRONG_TYPE.filter((name) => name !== "int-or-string");
  const lines = [
    ...objects(caseNames, "valid.yaml").map(check),
    ...objects(wrong, "invalid.yaml").map((each) => `// @ts-expect-error\n${check(each)}`),
  ];
  writeFiles(folder, { "use.ts": lines.join("") });
  expect(
    await typeErrors(folder, ["use.ts", ...filesUnder(folder, ".d.ts")], ["--lib", "es2022"]),
  ).toBe("");
});

test("paths follow a CRD's scope, plural and subresources", async () => {
  const number = { type: "integer" };
  const group = "example.com";
  const scale = { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" };
  const spec = {
    type: "object",
    required: ["size", "colour"],
    properties: {
      size: number,
      colour: {
        type: "string",
        default: "red @internal",
        description: "Not @deprecated. */ {@link x}",
      },
      grid: { type: "array", items: { type: "array", nullable: true, items: number } },
      byName: { type: "object", nullable: true, additionalProperties: number },
      free: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
    },
  };
  const crds = crdFolder(
    widget(spec, { group, versions: [{ subresources: { status: {}, scale } }] }),
    widget(spec, {
      group,
      kind: "WidgetStatus",
      names: { kind: "WidgetStatus", plural: "reports" },
    }),
    widget(spec, { group, kind: "Zone", scope: "Cluster" }),
  );
  const project = scratch();
  const folder = await generateTarget("rest", [crds, "--name", "@acme/apis"], project);
  writeFiles(project, {
    "use.ts": `
      import createClient from "openapi-fetch";
      import type { components, paths } from "./rest/dist/example.com/v1.js";
      type Same<A, B> = [A, B] extends [B, A] ? true : false;
      type Spec = components["schemas"]["WidgetSpec"];
      type In = "/apis/example.com/v1/namespaces/{namespace}";
      true satisfies Same<
        keyof paths,
        | \`/apis/example.com/v1/\${"widgets" | "reports" | "zones" | "zones/{name}"}\`
        | \`\${In}/\${"widgets" | "reports"}\${"" | "/{name}"}\`
        | \`\${In}/widgets/{name}/\${"status" | "scale"}\`
      >;
      true satisfies Same<
        keyof paths["/apis/example.com/v1/zones/{name}"]["patch"]["requestBody"]["content"],
        \`application/\${"apply-patch+yaml" | "json-patch+json" | "merge-patch+json"}\`
      >;
      true satisfies Same<Spec["grid"], (number[] | null)[] | undefined>;
      true satisfies Same<Spec["byName"], Record<string, number> | null | undefined>;
      ({ size: 1, free: { any: [1] } }) satisfies Spec;
      const client = createClient<paths>();
      const identity = { apiVersion: "example.com/v1", kind: "Zone" } as const;
      client.POST("/apis/example.com/v1/zones", { body: { ...identity, spec: { size: 1 } } });
      // @ts-expect-error the server cannot decode it without apiVersion and kind
      client.POST("/apis/example.com/v1/zones", { body: { spec: { size: 1 } } });
      // @ts-expect-error size is required
      client.POST("/apis/example.com/v1/zones", { body: { ...identity, spec: {} } });
      client
        .GET("/apis/example.com/v1/namespaces/{namespace}/widgets/{name}/scale", {
          params: { path: { namespace: "a", name: "b" } },
        })
        .then(({ data, error }): number | undefined => data?.status?.replicas ?? error?.code);`,
    "manual.ts": samplesIn("docs/rest.md", "ts").at(-1),
  });
  writeFiles(project, {
    "tsconfig.json": JSON.stringify({
      compilerOptions: { paths: { "@acme/apis/*": ["./rest/dist/*.d.ts"] } },
      files: ["use.ts", "manual.ts"],
    }),
  });
  expect(await typeErrors(project, [], ["--project", ".", "--skipLibCheck"])).toBe("");
  const text = readFileSync(join(folder, "dist/example.com/v1.d.ts"), "utf8");
  expect(text.split("Not \\@deprecated. *\\/ {\\@link x}")).toHaveLength(2);
  expect(text).toContain('@default "red \\@internal"');
});
