import type { Target } from "../target.js";

// Not written yet.
export const target: Target = { code: () => [], packaging: () => [] };
