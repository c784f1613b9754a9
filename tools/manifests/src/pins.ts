import { InputError } from "@kindsmith/core/input-error";
import type { Lock } from "@kindsmith/core/sources/lock/lock";
import type { Observer } from "@kindsmith/core/sources/observer";

/** Adds what has been pinned to the lock's file. A checkout that is read-only can still be checked. */
export async function saveNewPins(lock: Lock, { onWarning }: Observer): Promise<void> {
  if (!lock.isStale(false)) return;
  const { transact } = await import("@kindsmith/core/output/transaction");
  try {
    await transact((transaction) => lock.save(false, transaction));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onWarning?.(`what was fetched is not pinned: ${error.message}`);
  }
}
