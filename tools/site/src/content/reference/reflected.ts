/** What the site keeps of TypeDoc's reflections: plain data that a worker hands back. */

/** Names a declaration across TypeDoc runs: its package, its file and its name there. */
export type SymbolId = string;

/** Source text, in which a name may lead to its declaration. */
export type Code = (string | { name: string; id: SymbolId })[];

export interface Documented {
  name: string;
  /** One for each overload. */
  declarations: Code[];
  description: string;
  deprecated?: string;
  callable?: true;
  /** Whether an interface has this member from a type that it extends. */
  inherited?: true;
}

export interface ReflectedSymbol extends Documented {
  id: SymbolId;
  members: Documented[];
}

export interface ReflectedModule {
  file: string;
  id: SymbolId;
  description: string;
  symbols: ReflectedSymbol[];
  /** What it exports of other modules. */
  reexports: { name: string; id: SymbolId }[];
}

export interface ReflectionJob {
  /** Declaration files, one for each module. */
  files: string[];
  /** Whether kindsmith wrote all of them. */
  generated?: boolean;
  /** Declarations that take the place of installed packages', as in a tsconfig. */
  paths?: Record<string, string[]>;
  /** Keeps apart the ids of packages whose names recur, as a project's do in each release. */
  scope?: { prefix: string; packages: string[] };
}
