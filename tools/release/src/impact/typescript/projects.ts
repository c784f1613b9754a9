import { isBuiltin } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { counted } from "@kindsmith/core/counted";
import { groupBy } from "@kindsmith/core/model/collections";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { Observer } from "@kindsmith/core/sources/observer";
import type TS from "typescript";
import { code, prose, series } from "../../diff/wording.js";
import { loadTypeScript } from "../../versioning/package-view.js";
import { editable, replaced } from "../edits.js";
import type { Place, Report } from "../report.js";
import type { Upgrade } from "../upgrade.js";
import { compilerOf } from "./compiler.js";
import { Configs } from "./configs.js";
import type { Context } from "./context.js";
import { ProgramFixes } from "./fixes.js";
import { examineImports, isSpecifier } from "./imports.js";
import { isGenerated, Names } from "./names.js";
import { Project } from "./project.js";
import { examineReads } from "./reads.js";
import { type Plan, verify } from "./verify.js";
import { examineWrites } from "./writes.js";

type PlaceAt = (file: TS.SourceFile, offset: number) => Place;

/** Looks at TypeScript and JavaScript files, each with its `tsconfig.json`. */
export function examineProjects(
  upgrade: Upgrade,
  files: string[],
  report: Report,
  options: Observer & { verifiesEdits?: boolean },
): void {
  const ts = loadTypeScript(dirname(files[0] ?? "."));
  const configs = new Configs(ts, report);
  const compile = compilerOf(ts);
  const missing = new Set<string>();
  for (const [config, all] of groupBy(files, (file) => configs.of(file))) {
    options.onProgress?.(`Reading the program of ${all[0]}`);
    const written = all.filter((file) => !configs.isOutput(file));
    const own = new Map(written.map((file) => [resolve(file), file]));
    // The config's declaration files may hold globals, and are named by no import.
    const ambient = config?.fileNames.filter((name) => name.endsWith(".d.ts")) ?? [];
    // Global typings take long to read, and say nothing of an API.
    const quick = {
      types: [],
      lib: config?.options.lib ?? ["lib.es2022.d.ts"],
      strictNullChecks: true,
    };
    const program = compile({ config, overrides: quick, rootNames: [...own.keys(), ...ambient] });
    const sources = [...own].flatMap(([path, name]) => {
      const source = program.getSourceFile(path);
      if (!source) report.addUnreadable(`${name}: cannot be read`);
      return source && !isGenerated(source) ? source : [];
    });
    const placeAt: PlaceAt = (file, offset) => {
      const { line, character } = file.getLineAndCharacterOfPosition(offset);
      const name = own.get(resolve(file.fileName)) ?? relative("", file.fileName);
      return { file: name, line: line + 1, column: character + 1 };
    };
    const project = new Project(ts, program, sources);
    const plans = examineProject(upgrade, project, report, placeAt);
    for (const name of missingModules(project)) missing.add(code(name));

    let plan = plans[0] as Plan;
    if (options.verifiesEdits && plan.size > 0) {
      const rootNames = [...new Set([...(config?.files ?? []), ...own.keys()])];
      const whole = { config, rootNames, overrides: { skipLibCheck: true } };
      const verified = verify(plans, (texts) => compile({ ...whole, texts }));
      plan = verifiedPlan(ts, verified, report, placeAt);
    }
    addEdits(plan, report, placeAt);
  }
  if (missing.size === 0) return;
  const modules = `${counted(missing.size, "module")} whose types are not installed`;
  report.notChecked.push(`the reads and calls that go through ${modules}: ${series([...missing])}`);
}

/** @returns the ways to edit it, the fullest first */
function examineProject(upgrade: Upgrade, project: Project, report: Report, placeAt: PlaceAt) {
  const { program } = project;
  const placeOf = (node: TS.Node) => placeAt(node.getSourceFile(), node.getStart());
  const names = new Names(project, upgrade);
  const context: Context = {
    ...{ upgrade, project, names, fixes: new ProgramFixes(project, upgrade) },
    tell: (node, effect) => report.add(placeOf(node), effect),
    leaveOut: (node, what) => report.leaveOut(placeOf(node), what),
  };
  examineWrites(context);
  examineImports(context);
  examineReads(context);
  report.checked.files += project.files.length;

  for (const file of project.files) {
    const [fault] = program.getSyntacticDiagnostics(file);
    if (fault) report.leaveOut(placeAt(file, fault.start), "what follows a syntax error");
  }
  return context.fixes.plans((reason) => report.notFixed.push(reason));
}

function missingModules(project: Project): string[] {
  const { ts } = project;
  return project.nodes
    .filter(
      (node): node is TS.StringLiteralLike => ts.isStringLiteralLike(node) && isSpecifier(ts, node),
    )
    .filter((node) => !isBuiltin(node.text) && !project.fileOf(node))
    .map(({ text }) => text);
}

function verifiedPlan(
  ts: typeof TS,
  { plan, newErrors, objection }: ReturnType<typeof verify>,
  report: Report,
  placeAt: PlaceAt,
): Plan {
  const describe = ({ file, start = 0, messageText }: TS.Diagnostic) => ({
    place: placeAt(file as TS.SourceFile, start),
    text: prose(ts.flattenDiagnosticMessageText(messageText, " ").replace(/\s+/g, " ")),
  });
  for (const { place, text } of newErrors.map(describe)) {
    const message = `It no longer compiles: ${text}`;
    report.afterEdits.push({
      ...place,
      verdict: "breaks",
      change: "compile-error",
      path: "",
      message,
    });
  }
  if (objection) {
    const { place, text } = describe(objection);
    report.notFixed.push(`some of the program, since ${place.file} would not compile: ${text}`);
  }
  return plan;
}

/** A project's files depend on each other, so all are edited or none. */
function addEdits(plan: Plan, report: Report, placeAt: PlaceAt): void {
  const edits = [];
  for (const [file, replacements] of plan) {
    const name = placeAt(file, 0).file;
    const [source, text] = [
      editable(name, readBytes(file.fileName)),
      replaced(file.text, replacements),
    ];
    if (source?.text !== file.text || text === undefined) {
      report.notFixed.push(
        `the program of ${name}, since ${source ? "its edits clash" : "that file is not in UTF-8"}`,
      );
      return;
    }
    edits.push({ source, text });
  }
  report.edits.push(...edits);
}
