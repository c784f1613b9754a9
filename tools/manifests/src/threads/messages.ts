import type { CustomKinds } from "../catalog.js";
import type { FileCheckerOptions } from "../file-checker.js";
import type { Target } from "../targets.js";

/** What a worker is told. It answers `survey` and `check`, in the order of asking. */
export type Order =
  | { survey: string[] }
  | { targets: Target[]; options: FileCheckerOptions }
  | { check: { file: string; foundIn?: string }[] }
  | { custom: CustomKinds };

/** What a worker sends when it meets a kind that is not built in. Its answers are JSON texts. */
export const NEEDS_CUSTOM_KINDS = "custom";
