import { embeddedApi, newestMinor } from "@kindsmith/core/sources/snapshot/embedded";
import { expect, test } from "vitest";
import { SCHEMA_KEYS } from "../../packages/validate/src/crd/keywords.js";

test("a CRD schema's keys are those that the newest minor has", () => {
  const { fields } = embeddedApi(newestMinor()).types["apiextensions.k8s.io/v1/JSONSchemaProps"];
  expect(new Set(SCHEMA_KEYS.keys())).toEqual(new Set(fields.map(({ name }) => name)));
});
