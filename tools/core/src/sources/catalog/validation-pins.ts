// The catalogue's releases in `validate.crds` are pinned too, so that `validate` works offline.
import type { Config } from "../../config/config.js";
import { InputError } from "../../input-error.js";
import { catalogEntryIn } from "../arguments.js";
import { PinnedRepository } from "../git/pinned.js";
import type { OpenContext } from "../opened.js";
import { gitSourceOf } from "./catalog.js";

function repositoriesOf({ validate }: Config, context: OpenContext): PinnedRepository[] {
  return (validate?.crds ?? [])
    .flatMap((argument) => catalogEntryIn(argument) ?? [])
    .flatMap((source) => {
      try {
        return new PinnedRepository(gitSourceOf(source), context);
      } catch (error) {
        // What the catalogue lacks has no pin, and it is for `validate` to report.
        if (error instanceof InputError) return [];
        throw error;
      }
    });
}

/** Pins those that have no pins, and with a refreshing lock checks the others. */
export async function pinValidationCrds(config: Config, context: OpenContext): Promise<void> {
  for (const repository of repositoriesOf(config, context)) await repository.open();
}

/** Lets their pins stay in a run that reads none of them. */
export function keepValidationPins(config: Config, context: OpenContext): void {
  for (const { pinned } of repositoriesOf(config, context)) context.lock.keep(pinned);
}
