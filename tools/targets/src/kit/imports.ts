import { compareText } from "@kindsmith/core/model/collections";
import type { NameScope } from "@kindsmith/core/model/names/name-scope";

/** What a file imports from one module. `local` is what the file calls each name. */
export interface ImportedModule {
  from: string;
  names: { name: string; local: string }[];
}

/** Records what a file in any language imports, and renames what would clash. */
export class Imports {
  private readonly modules = new Map<string, Map<string, string>>();

  /** @param scope the file's top-level names, with those that it declares already in it */
  constructor(private readonly scope: NameScope) {}

  /** What the file calls a name from a module. Asking again gives the same answer. */
  use(from: string, name: string, wanted = name): string {
    const known = this.modules.get(from)?.get(name);
    if (known !== undefined) return known;
    const names = this.modules.get(from) ?? new Map<string, string>();
    this.modules.set(from, names);
    const local = this.scope.claim(wanted);
    names.set(name, local);
    return local;
  }

  /** All that was used, sorted by module and then by name. */
  list(): ImportedModule[] {
    return sorted(this.modules).map(([from, names]) => ({
      from,
      names: sorted(names).map(([name, local]) => ({ name, local })),
    }));
  }
}

/** The steps from a file's folder to another path: `a/b/c` to `a/d` gives `..` and `d`. */
export function relativeSteps(file: string, to: string): string[] {
  const [here, there] = [file.split("/").slice(0, -1), to.split("/")];
  let shared = 0;
  while (shared < here.length && here[shared] === there[shared]) shared++;
  return [...here.slice(shared).map(() => ".."), ...there.slice(shared)];
}

export function sorted<T>(map: Map<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => compareText(a, b));
}
