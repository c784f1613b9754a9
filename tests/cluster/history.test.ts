import { join } from "node:path";
import { loadApi } from "@kindsmith/codegen";
import { describe, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { kindsInApi, kindsInHistory } from "../support/history.js";
import { scratch } from "../support/paths.js";

describe.each(["1.21", "1.24", "1.25", "1.29"])("a %s server", (minor) => {
  const server = useApiServer(minor);

  test("serves exactly the kinds that the history table lists", async () => {
    const { text } = await server.request("GET", "/openapi/v2");
    const api = await loadApi([join(scratch({ "swagger.json": text }), "swagger.json")], {});
    expect(kindsInHistory(minor)).toEqual(kindsInApi(api));
  });
});
