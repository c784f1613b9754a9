import { diffApis, embeddedApi } from "@kindsmith/codegen";
import { describe, expect, test } from "vitest";
import { apiOf } from "../support/apis.js";
import { useApiServer } from "../support/apiserver.js";
import { BREAKS } from "../support/breaking-edits.js";
import { outcomeOf, unconfirmed } from "../support/confirm-examples.js";

const shown = (old, next) => diffApis(old, next).changes.filter(({ example }) => example);

describe("the examples of a diff", () => {
  const [earlier, server] = [useApiServer("1.30"), useApiServer("1.34")];

  test("are accepted under the old CRD, and refused or pruned under the new", async () => {
    const [old, next] = ["old", "next"].map((side) => BREAKS.map((row) => row[side]));
    const changes = shown(apiOf(...old), apiOf(...next));
    expect(changes).toHaveLength(BREAKS.length);
    expect(await unconfirmed(server, old, next, changes)).toEqual([]);
  });

  test("are accepted by the old minor, and not by the new", async () => {
    const changes = shown(embeddedApi("1.30"), embeddedApi("1.34"));
    expect(changes).not.toEqual([]);
    for (const change of changes) {
      const story = JSON.stringify(change.example);
      expect(await outcomeOf(earlier, change), story).toBe("accepted");
      expect(await outcomeOf(server, change), story).toMatch(/^(refused|not served)/);
    }
  });
});
