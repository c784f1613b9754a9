// Compiles a project with its edits before any file is changed.
import type TS from "typescript";
import { offsetBefore, type Replacement, replaced } from "../edits.js";

/** The replacements in each file that changes. */
export type Plan = Map<TS.SourceFile, Replacement[]>;

export interface Verified {
  plan: Plan;
  /** The errors that the project has with this plan, and had not before. */
  newErrors: TS.Diagnostic[];
  /** An error that the first plan would have caused, if another was chosen. */
  objection?: TS.Diagnostic;
}

/**
 * Chooses the first plan that causes no error of its own.
 *
 * @param plans the last only moves imports to the new minor, so its errors are the upgrade's
 * @param compile gives the project with other texts in some of its files
 */
export function verify(
  plans: Plan[],
  compile: (texts: Map<string, string>) => TS.Program,
): Verified {
  const known = new Map<string, Map<string, TS.Diagnostic>>();
  const errorsWith = (plan: Plan) => {
    const id = JSON.stringify([...plan].map(([file, each]) => [file.fileName, each]));
    const errors = known.get(id) ?? errorsOf(plan, compile);
    known.set(id, errors);
    return errors;
  };
  const beyond = (plan: Plan, other: Plan) =>
    [...errorsWith(plan)].flatMap(([key, error]) => (errorsWith(other).has(key) ? [] : error));
  const least = plans.at(-1) as Plan;
  const ownErrors = (plan: Plan) => {
    const added = new Set(beyond(plan, least));
    return beyond(plan, new Map()).filter((error) => added.has(error));
  };
  const plan = plans.find((each) => ownErrors(each).length === 0) ?? least;
  return { plan, newErrors: beyond(plan, new Map()), objection: ownErrors(plans[0] as Plan)[0] };
}

/** By their codes and their places in the text before the edits. */
function errorsOf(plan: Plan, compile: (texts: Map<string, string>) => TS.Program) {
  const byName = new Map([...plan].map(([{ fileName }, each]) => [fileName, each]));
  const texts = [...plan].map(
    ([{ fileName, text }, each]) => [fileName, replaced(text, each) ?? text] as const,
  );
  const program = compile(new Map(texts));
  const errors = program
    .getRootFileNames()
    .flatMap((name) => program.getSourceFile(name) ?? [])
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
  return new Map(
    errors.map((error) => {
      const name = error.file?.fileName ?? "";
      return [
        `${name} ${offsetBefore(error.start ?? 0, byName.get(name) ?? [])} ${error.code}`,
        error,
      ];
    }),
  );
}
