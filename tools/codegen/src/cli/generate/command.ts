import { join } from "node:path";
import { InputError } from "../../input-error.js";
import { isMinor } from "../../ir/versions.js";
import { loadApi } from "../../sources/load.js";
import { type Command, choiceOf, parseArguments } from "../command.js";
import { TARGETS, type TargetName } from "../targets.js";
import { toolkit } from "../toolkit.js";
import { writePackage } from "../write-package.js";

export const command: Command = {
  help: "Usage: kindsmith generate API… --out DIR\n",
  async run(args) {
    const { values, positionals } = parseArguments("generate", args, {
      out: { type: "string" },
      target: { type: "string", default: "models" },
      name: { type: "string", default: "kubernetes-apis" },
      kubernetes: { type: "string" },
      standalone: { type: "boolean", default: false },
      option: { type: "string", multiple: true, default: [] },
    });
    if (!values.out) throw new InputError("--out is required");
    const [first = ""] = positionals;
    const editions = [
      { prefix: isMinor(first) ? `v${first}` : "", api: await loadApi(positionals, values) },
    ];
    const options = Object.fromEntries(values.option.map((option) => option.split("=")));
    const names = values.target.split(",");
    for (const each of names) {
      const target =
        await TARGETS[choiceOf("target", each, Object.keys(TARGETS) as TargetName[])]();
      const name = names.length === 1 || each === "models" ? values.name : `${values.name}-${each}`;
      const { standalone } = values;
      const plan = { name, version: "0.0.0", editions, standalone, toolkit, options };
      writePackage(join(values.out, each), [
        ...(await target.code(plan)),
        ...target.packaging(plan),
      ]);
    }
    return 0;
  },
};
