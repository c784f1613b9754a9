import { writeFileSync } from "node:fs";
import { InputError } from "../../input-error.js";
import { captureSnapshot } from "../../sources/cluster/capture.js";
import { connect } from "../../sources/cluster/connect.js";
import { writeSnapshot } from "../../sources/snapshot.js";
import { type Command, parseArguments } from "../command.js";

export const command: Command = {
  help: "Usage: kindsmith snapshot --out FILE [--kubeconfig FILE] [--context NAME]\n",
  async run(args) {
    const { values } = parseArguments("snapshot", args, {
      out: { type: "string" },
      kubeconfig: { type: "string" },
      context: { type: "string" },
    });
    if (!values.out) throw new InputError("--out is required");
    writeFileSync(values.out, writeSnapshot(await captureSnapshot(await connect(values))));
    return 0;
  },
};
