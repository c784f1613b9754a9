import { isBuiltin } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { counted } from "@kindsmith/core/counted";
import { groupBy } from "@kindsmith/core/model/collections";
import type { Observer } from "@kindsmith/core/sources/observer";
import type TS from "typescript";
import { code, series } from "../../diff/wording.js";
import { loadTypeScript } from "../../versioning/package-view.js";
import type { Place, Report } from "../report.js";
import type { Upgrade } from "../upgrade.js";
import { ProgramFixes } from "./fixes.js";
import { isGenerated, Names } from "./names.js";
import { Project } from "./project.js";
import { examineReads, isSpecifier } from "./reads.js";
import { type Context, examineWrites } from "./writes.js";

/** Looks at TypeScript and JavaScript files, each with the nearest `tsconfig.json`. */
export function examineProjects(
  upgrade: Upgrade,
  files: string[],
  report: Report,
  observer: Observer,
): void {
  const ts = loadTypeScript(dirname(files[0] ?? "."));
  const configOf = (file: string) => ts.findConfigFile(dirname(resolve(file)), ts.sys.fileExists);
  for (const [configFile, all] of groupBy(files, configOf)) {
    observer.onProgress?.(`Reading the program of ${configFile ?? all[0]}`);
    const config = configFile ? readConfig(ts, configFile, report) : undefined;
    const given = config?.options ?? {};
    const isOutput = (file: string) =>
      given.outDir && resolve(file).startsWith(resolve(given.outDir, "_").slice(0, -1));
    const own = new Map(all.filter((file) => !isOutput(file)).map((file) => [resolve(file), file]));
    const defaults = {
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
    const options = {
      ...(given.module === undefined && given.moduleResolution === undefined ? defaults : {}),
      target: ts.ScriptTarget.ES2022,
      lib: ["lib.es2022.d.ts"],
      ...given,
      // Global typings take long to read, and say nothing of an API.
      types: [],
      allowJs: true,
      strictNullChecks: true,
    };
    const host = ts.createCompilerHost(options);
    host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
    // The config's declaration files may hold globals, and are named by no import.
    const ambient = config?.fileNames.filter((name) => name.endsWith(".d.ts")) ?? [];
    const program = ts.createProgram([...own.keys(), ...ambient], options, host);
    const sources = [...own].flatMap(([path, name]) => {
      const source = program.getSourceFile(path);
      if (!source) report.addUnreadable(`${name}: cannot be read`);
      return source && !isGenerated(source) ? source : [];
    });
    const nameOf = ({ fileName }: TS.SourceFile) =>
      own.get(resolve(fileName)) ?? relative("", fileName);
    examineProject(upgrade, new Project(ts, program, sources), report, nameOf);
  }
}

function readConfig(ts: typeof TS, file: string, report: Report) {
  const complain = ({ messageText }: TS.Diagnostic) =>
    report.addUnreadable(
      `${relative("", file)}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`,
    );
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: complain };
  const config = ts.getParsedCommandLineOfConfigFile(file, undefined, host);
  const problems = config ? ts.getConfigFileParsingDiagnostics(config) : [];
  // A config may list no file, or have the options of a later compiler.
  for (const problem of problems)
    if (![18002, 18003, 5023, 5025, 6046].includes(problem.code)) complain(problem);
  return config;
}

function examineProject(
  upgrade: Upgrade,
  project: Project,
  report: Report,
  nameOf: (file: TS.SourceFile) => string,
): void {
  const { ts, program } = project;
  const placeAt = (file: TS.SourceFile, offset: number): Place => {
    const { line, character } = file.getLineAndCharacterOfPosition(offset);
    return { file: nameOf(file), line: line + 1, column: character + 1 };
  };
  const placeOf = (node: TS.Node) => placeAt(node.getSourceFile(), node.getStart());
  const leaveOut = ({ file, line }: Place, what: string) =>
    report.notChecked.push(`${file}:${line}: ${what}`);
  const names = new Names(project, upgrade);
  const context: Context = {
    ...{ upgrade, project, names, fixes: new ProgramFixes(project, upgrade) },
    tell: (node, effect) => report.add(placeOf(node), effect),
    leaveOut: (node, what) => leaveOut(placeOf(node), what),
  };
  examineWrites(context);
  examineReads(context);
  report.edits.push(...context.fixes.edits(nameOf));
  report.checked.files += project.files.length;

  for (const file of project.files) {
    const [fault] = program.getSyntacticDiagnostics(file);
    if (fault) leaveOut(placeAt(file, fault.start), "what follows a syntax error");
  }
  const missing = new Set(
    project.nodes
      .filter(
        (node): node is TS.StringLiteralLike =>
          ts.isStringLiteralLike(node) && isSpecifier(ts, node),
      )
      .filter((node) => !isBuiltin(node.text) && !names.fileOf(node))
      .map(({ text }) => code(text)),
  );
  if (missing.size === 0) return;
  const modules = `${counted(missing.size, "module")} whose types are not installed`;
  report.notChecked.push(`the reads and calls that go through ${modules}: ${series([...missing])}`);
}
