import type TS from "typescript";
import type { Effect } from "../report.js";
import type { Upgrade } from "../upgrade.js";
import type { ProgramFixes } from "./fixes.js";
import type { Names } from "./names.js";
import type { Project } from "./project.js";

/** What the parts of a program's examination share. */
export interface Context {
  upgrade: Upgrade;
  project: Project;
  names: Names;
  fixes: ProgramFixes;
  tell(node: TS.Node, effect: Effect): void;
  /** @param what names all that is left out for one reason, in the plural */
  leaveOut(node: TS.Node, what: string): void;
}
