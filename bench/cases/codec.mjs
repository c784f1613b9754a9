import { join } from "node:path";
import { root } from "../measure.mjs";
import { takeTurns } from "../turns.mjs";

const BUDGETS = { decode: 2.6, encode: 3.7 };
const WORK = { decode: "Decode a parsed list of 5,000 pods", encode: "Encode it" };

export async function* rows() {
  const ms = await takeTurns({
    script: join(root, "bench/codec-sample.mjs"),
    libraries: ["ours", "theirs"],
    steps: Object.keys(WORK),
    starts: 3,
    rounds: 7,
  });
  for (const [step, work] of Object.entries(WORK)) {
    yield {
      work,
      unit: "ms",
      ...ms[step],
      peer: "client-node",
      times: BUDGETS[step],
    };
  }
}
