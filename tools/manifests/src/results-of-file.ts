import { IGNORED_TEXT } from "@kindsmith/core/sources/io/documents";
import { readBytes } from "@kindsmith/core/sources/io/files";
import type { Key } from "@kindsmith/core/sources/io/node";
import { decodeText } from "@kindsmith/core/sources/io/text";
import type { DuplicateKey, Position } from "@kindsmith/runtime/yaml";
import type { Problem } from "@kindsmith/validate";
import { type FilePosition, ifReadable, type ManifestFile, type SourceMap } from "./files.js";
import type { Judgement } from "./judge.js";
import { type ManifestObject, textAt } from "./objects.js";
import { error, warning } from "./problems.js";
import { type Finding, mergeResults, type Result } from "./result.js";
import { Silences } from "./silence.js";
import { withoutSecrets } from "./values/secrets.js";

const START = { line: 1, column: 1 };

/** A repeated key has a position of its own, because its steps lead to the key's last use. */
type PlacedProblem = Problem & { position?: Position };

/** Where one object and its values stand. */
interface Places {
  /** In the text that was checked. */
  inText(steps: Key[]): Position;
  firstLine: number;
  /** In what the user wrote, if the text was built from that. */
  sourceMap: SourceMap | undefined;
  /** Where the user wrote the object. */
  home: FilePosition;
}

/** Turns the judgements on one file's objects into results that point to what the user wrote. */
export class ResultsOfFile {
  readonly results: Result[] = [];
  silenced = 0;
  private readonly silences = new Map<string | undefined, Silences>();

  /** @param targets the names of all targets */
  constructor(
    private readonly file: ManifestFile,
    private readonly targets: string[],
  ) {}

  /** @param duplicates the object's repeated keys */
  add(written: ManifestObject, judgement: Judgement, duplicates: DuplicateKey[]): void {
    const { object, verdicts, isUpdate } = judgement;
    const { madeBy } = this.file;
    const places = this.placesOf(written, object);
    const repeats = repeated(written, duplicates, this.file);
    const silenced: string[] = [];
    const metadata = (key: string) => this.redact(textAt(object.node.value, "metadata", key));

    const byTarget = verdicts.map(({ problems, isUnknown }, index) => {
      const all = isUnknown ? problems : problems.concat(repeats);
      const findings = all.length > 0 ? this.findingsOf(all, places, silenced) : [];
      const refused = findings.some(({ severity }) => severity === "error");
      const result: Result = {
        file: places.home.file,
        line: places.home.line,
        apiVersion: object.apiVersion,
        kind: object.kind,
        name: metadata("name") || metadata("generateName"),
        namespace: metadata("namespace"),
        status: isUnknown ? "unknown-kind" : refused ? "invalid" : "valid",
        problems: findings,
      };
      if (madeBy && madeBy !== "pipe") result.builtFrom = this.file.file;
      if (isUpdate && !isUnknown) result.update = true;
      return { target: this.targets[this.file.targets?.[index] ?? index] as string, result };
    });
    this.results.push(mergeResults(byTarget, this.targets.length));
    // What several targets find counts once.
    if (silenced.length > 0) this.silenced += new Set(silenced).size;
  }

  private placesOf(written: ManifestObject, { node }: ManifestObject): Places {
    const sourceMap = this.file.sourceMapOf?.(written);
    const inText = (steps: Key[]) => node.origin.locate?.(written.at.concat(steps)) ?? START;
    const { line, column } = inText([]);
    const home = sourceMap?.([]) ?? { file: this.file.file, line, column };
    return { inText, firstLine: line, sourceMap, home };
  }

  /** @param silenced takes the problems that a comment silences */
  private findingsOf(problems: PlacedProblem[], places: Places, silenced: string[]): Finding[] {
    const { inText, firstLine, sourceMap, home } = places;
    const findings: Finding[] = [];
    for (const problem of problems) {
      const { path, steps, severity, code, message, position } = this.asReported(problem);
      const here = position ?? inText(steps);
      const source = sourceMap?.(steps);
      if (
        this.isSilenced(code, firstLine, here.line) ||
        (source && this.isSilencedAt(code, home, source))
      ) {
        silenced.push(`${path} ${message}`);
        continue;
      }
      const { line, column } = source ?? here;
      const elsewhere = source && source.file !== home.file ? { file: source.file } : {};
      findings.push({ path, ...elsewhere, line, column, severity, code, message });
    }
    return findings.sort((a, b) => a.line - b.line || a.column - b.column);
  }

  private asReported(problem: PlacedProblem): PlacedProblem {
    const { path, message, code, severity } = problem;
    const shown = { ...problem, path: this.redact(path), message: this.redact(message) };
    if (!this.file.isPartial || code !== "required" || severity === "warning") return shown;
    const caveat = this.file.isUnused
      ? "but no kustomization lists this file"
      : "unless what was not built supplies it";
    return { ...shown, severity: "warning", message: `${shown.message}, ${caveat}` };
  }

  private redact(text: string): string {
    return this.file.secrets ? withoutSecrets(text, this.file.secrets) : text;
  }

  /** Warns, with the last object, of text that kubectl would drop after it. */
  addIgnoredText(position: Position): void {
    const last = this.results.at(-1);
    if (!last) return;
    const warning = { severity: "warning", code: "ignored-text", message: IGNORED_TEXT } as const;
    // The position is in the text that was checked, which a template does not share.
    const place = last.file === this.file.file ? position : { line: last.line, column: 1 };
    if (this.isSilenced(warning.code, last.line, position.line)) this.silenced++;
    else last.problems.push({ path: "", ...place, ...warning });
  }

  /** By a comment in the text that was checked. */
  private isSilenced(code: string, objectLine: number, line: number): boolean {
    const silences = this.silencesIn(undefined);
    return silences.onLine(line, code) || silences.onObject(objectLine, code);
  }

  /** By a comment in a file that the text was built from. */
  private isSilencedAt(code: string, home: FilePosition, { file, line }: FilePosition): boolean {
    const silences = this.silencesIn(file);
    if (silences.onLine(line, code) || this.silencesIn(home.file).onObject(home.line, code))
      return true;
    return file !== home.file && silences.onObject(line, code);
  }

  private silencesIn(source: string | undefined): Silences {
    let silences = this.silences.get(source);
    if (!silences) {
      const read = () => (source === undefined ? this.file.read() : readBytes(source));
      silences = new Silences(ifReadable(() => decodeText(read(), "")) ?? "");
      this.silences.set(source, silences);
    }
    return silences;
  }
}

function repeated(
  { at, kind }: ManifestObject,
  duplicates: DuplicateKey[],
  { isForKustomize }: ManifestFile,
): PlacedProblem[] {
  const problemAt = (steps: Key[]) =>
    isForKustomize
      ? error(steps, "duplicate-key", "duplicate key, which Kustomize refuses")
      : warning(steps, "duplicate-key", "duplicate key; only the last counts");
  return (
    duplicates
      // Such a key may hold the value that was meant to follow it, and has its own error already.
      .filter(({ path }) => kind !== "Secret" || !/[:=\s]/.test(path.join("")))
      .map(({ path, ...position }) => ({
        ...problemAt(path.slice(at.length)),
        position,
      }))
  );
}
