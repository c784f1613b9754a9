import { setTimeout } from "node:timers/promises";
import { ConnectionLost, type HttpAnswer } from "../io/http.js";

/** As in client-go, for a lost connection and for a server that says when to ask again. */
const MAX_RETRIES = 10;
/** A server that does not say so may be down for good, as aggregated APIs often are. */
const MAX_UNINVITED_RETRIES = 3;
const MAX_DELAY_SECONDS = 30;

/** Repeats a GET for as long as its failure looks like one that passes. */
export async function withRetries(get: () => Promise<HttpAnswer>): Promise<HttpAnswer> {
  for (let retries = 0; ; retries++) {
    let seconds = Math.min(0.1 * 2 ** retries, 1);
    try {
      const answer = await get();
      if (answer.status !== 429 && answer.status < 500) return answer;
      const asked = /^\d+$/.exec(answer.headers["retry-after"] ?? "");
      if (retries >= (asked ? MAX_RETRIES : MAX_UNINVITED_RETRIES)) return answer;
      if (asked) seconds = Number(asked[0]);
      if (seconds > MAX_DELAY_SECONDS) return answer;
    } catch (error) {
      if (!(error instanceof ConnectionLost) || retries >= MAX_RETRIES) throw error;
    }
    await setTimeout(seconds * 1000);
  }
}
