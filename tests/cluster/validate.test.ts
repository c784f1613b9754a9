import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { useApiServer } from "../support/apiserver.js";
import { documentsAt } from "../support/files.js";
import { caseNames, cases, root, scratch } from "../support/paths.js";
import { agreementOn } from "./validate/agreement.js";
import { customSchemas } from "./validate/custom-schemas.js";
import { variantsOf } from "./validate/variants.js";
import { judgeOf } from "./validate/verdicts.js";

const manifests = documentsAt(join(root, "tests/fixtures/manifests"));
const inCases = (file) => caseNames.flatMap((name) => documentsAt(join(cases, name, file)));

describe.each(["1.30", "1.34"])("kindsmith validate and a %s server", (minor) => {
  const server = useApiServer(minor);
  const judge = judgeOf(server);
  const table = customSchemas(minor);
  const crds = [table.crd, ...inCases("crd.yaml")];
  const folder = scratch({ "crds.json": JSON.stringify(crds) });
  const args = ["--kubernetes", minor, "--crd", folder];
  beforeAll(() => server.addCrds(crds));

  /** The server's verdicts on valid objects and on every one-edit variant of them. */
  async function verdictsAround(objects) {
    const rows = [];
    for (const valid of objects) {
      expect(await judge(valid)).toEqual({ accepted: true });
      const waiting = [{ edit: "no edit", make: () => valid }, ...variantsOf(valid)];
      const work = async () => {
        for (let next = waiting.pop(); next; next = waiting.pop()) {
          const object = next.make();
          const verdict = await judge(object);
          if (verdict) rows.push({ edit: next.edit, object, ...verdict });
        }
      };
      await Promise.all([work(), work(), work(), work()]);
    }
    return rows;
  }

  test("agree on built-in kinds", async () => {
    const { refused, caught, falseAlarms } = await agreementOn(
      await verdictsAround(manifests),
      args,
    );
    expect(falseAlarms).toEqual([]);
    expect(refused).toBeGreaterThan(5000);
    expect(caught).toBeGreaterThan(0.98);
  });

  test("agree on the awkward CRDs", async () => {
    const agreement = await agreementOn(await verdictsAround(inCases("valid.yaml")), args);
    expect(agreement).toMatchObject({ falseAlarms: [], missed: [], notChecked: [] });
    expect(agreement.refused).toBeGreaterThan(500);
  });

  test("agree with the table of schemas, formats and CEL rules", async () => {
    const disputed = [];
    for (const { edit, object, accepted } of table.rows) {
      const verdict = await judge(object);
      if (verdict?.accepted !== accepted) disputed.push(`${edit}: ${verdict?.message}`);
    }
    expect(disputed).toEqual([]);
    const agreement = await agreementOn(table.rows, args);
    expect(agreement).toMatchObject({ falseAlarms: [], missed: [], notChecked: [] });
  });
});
