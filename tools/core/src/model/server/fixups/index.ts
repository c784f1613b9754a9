import type { Api } from "../../api.js";
import { doubledBackslashes, sourceTreeLinks } from "./descriptions.js";
import type { Fixup } from "./fixup.js";

export const FIXUPS: readonly Fixup[] = [doubledBackslashes, sourceTreeLinks];

/**
 * Corrects an API in place.
 *
 * @returns the fixups that changed something
 */
export function applyFixups(api: Api): Fixup[] {
  return FIXUPS.filter((fixup) => fixup.apply(api) > 0);
}
