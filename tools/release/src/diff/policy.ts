import type { Config } from "@kindsmith/core/config/config";
import type { AcceptedChange } from "@kindsmith/core/config/policy";
import { type ApiDiff, type Change, type ChangePlace, highestBump } from "./change.js";
import { prose, sentences } from "./wording.js";

/** What a config says of the bumps that changes call for. */
export type Policy = Pick<Config, "accept" | "levels">;

/** A diff with the bumps that a config sets. A breaking change is still told of as one. */
export function withPolicy(diff: ApiDiff, policy: Policy = {}): ApiDiff {
  const changes = diff.changes.map((change) => judged(change, policy));
  return { ...diff, changes, bump: highestBump(changes.map(({ bump }) => bump)) };
}

function judged(change: Change, { accept = [], levels = {} }: Policy): Change {
  const level = levels[change.change] ?? change.bump;
  const accepted = level === "major" ? acceptanceOf(change, accept) : undefined;
  if (accepted) {
    return { ...explained(change, `Accepted: ${prose(accepted)}`), bump: "minor", accepted };
  }
  if (level === change.bump) return change;
  return { ...explained(change, `This project counts it as ${level}.`), bump: level };
}

/** A change that a CRD repeats is accepted only if each of its places is. */
function acceptanceOf(change: Change, accept: AcceptedChange[]): string | undefined {
  const entryFor = ({ type, path }: ChangePlace) =>
    accept.find(
      (entry) =>
        entry.change === change.change &&
        matches(entry.apiVersion ?? "*", change.apiVersion) &&
        matches(entry.type ?? "", type) &&
        matches(entry.path ?? "", path),
    );
  return change.alsoAt.every(entryFor) ? entryFor(change)?.reason : undefined;
}

function matches(pattern: string, text: string): boolean {
  const parts = pattern.split(/\*+/).map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(text);
}

/** The notes give the reason of a breaking change, and only the message of most others. */
function explained(change: Change, sentence: string): Change {
  if (change.breaking) return { ...change, reason: sentences(change.reason, sentence) };
  return { ...change, message: sentences(change.message, sentence) };
}
