import { goString } from "./text.js";

export const FROM_JSON = "fromJSON";

const lastStep = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** What an example imports. Go refuses an unused import, so a failed attempt takes its own back. */
export class ExampleImports {
  /** Each package's name, by its path. */
  private names = new Map<string, string>();
  private usesHelper = false;

  constructor(private readonly variables: string[]) {}

  /** The name by which the example refers to a package. */
  use(path: string, wanted = lastStep(path)): string {
    let name = this.names.get(path);
    if (name) return name;
    const taken = [...this.names.values(), ...this.variables];
    name = wanted;
    for (let attempt = 2; taken.includes(name); attempt++) name = `${wanted}_${attempt}`;
    this.names.set(path, name);
    return name;
  }

  /** The name of the function that decodes a value which has no exact literal. */
  fromJson(): string {
    this.usesHelper = true;
    return FROM_JSON;
  }

  /** Gives a function that forgets all that is used from now on. */
  mark(): () => void {
    const [names, usesHelper] = [new Map(this.names), this.usesHelper];
    return () => Object.assign(this, { names, usesHelper });
  }

  /** The declaration of `fromJson`'s function, if it was used. Ask for it before `block`. */
  helper(): string | undefined {
    if (!this.usesHelper) return undefined;
    return `// ${FROM_JSON} decodes a value that no Go literal gives exactly.
func ${FROM_JSON}[T any](text string) (value T) {
\tdecoder := ${this.use("encoding/json")}.NewDecoder(${this.use("strings")}.NewReader(text))
\tdecoder.DisallowUnknownFields()
\tif err := decoder.Decode(&value); err != nil {
\t\tpanic(err)
\t}
\treturn value
}`;
  }

  block(): string {
    const paths = [...this.names.keys()].sort();
    const isStandard = (path: string) => /^(encoding\/json|strings|time)$/.test(path);
    const line = (path: string) => {
      const name = this.names.get(path);
      return `\t${name === lastStep(path) ? "" : `${name} `}${goString(path)}\n`;
    };
    const groups = [paths.filter(isStandard), paths.filter((path) => !isStandard(path))];
    const body = groups.map((group) => group.map(line).join("")).filter(Boolean);
    return `import (\n${body.join("\n")})`;
  }
}
