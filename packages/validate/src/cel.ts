/**
 * The engine for CRDs' `x-kubernetes-validations`: CEL with Kubernetes' libraries.
 *
 * @module
 */
import { evaluateRule } from "./cel/evaluate.js";
import type { RuleEngine } from "./engines.js";

export const cel: RuleEngine = { evaluate: evaluateRule };
