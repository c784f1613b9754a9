// A replica that has lost its Lease must not act, whichever client its `reconcile` uses and whether
// or not that passes a signal on. So every call looks for a fence in its asynchronous context.

/** Gives a signal that is aborted once the right to act has ended. */
export type Fence = () => AbortSignal;

interface Storage {
  getStore(): Fence | undefined;
  run<T>(fence: Fence | undefined, work: () => T): T;
}

/** Registered, so that the client of any generated package finds it. Only a controller makes it. */
const STORAGE = Symbol.for("kindsmith.fence.v1");

const shared = globalThis as { [STORAGE]?: Storage };

export const currentFence = () => shared[STORAGE]?.getStore()?.();

/** Runs work whose calls end with the fence, or else work that is free of the present one. */
export function withFence<T>(fence: Fence | undefined, work: () => T): T {
  if (fence)
    shared[STORAGE] ??= new (process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)<
      Fence | undefined
    >();
  return shared[STORAGE] ? shared[STORAGE].run(fence, work) : work();
}
