/** The data that the build hands to each sort of page. Every `href` includes the base path. */

/** Markup that the build made. Text from a spec is escaped in it. */
export type Html = string;

export interface Link {
  label: string;
  href: string;
}

export interface LinkGroup {
  title: string;
  links: Link[];
}

/** One version of one API: a Kubernetes minor, or a release of a user's project. */
export interface EditionInfo {
  version: string;
  href: string;
}

export interface ApiInfo {
  /** The `api` parameter of the compare page. */
  name: string;
  title: string;
  /** The project's own page. */
  href: string;
  /** The packages that have a reference. Each is at its `href` below every edition's. */
  references: Link[];
  /** Oldest first. */
  editions: EditionInfo[];
}

/** What every page knows of the site. */
export interface SiteInfo {
  base: string;
  /** The reader starts in the first. */
  apis: ApiInfo[];
  /** If `--serve` built it, from which revision of the user's files. */
  preview?: number;
  /** The first page of the hand-written packages' reference, if the site has any. */
  library?: string;
}

/** Which release of which package a page describes. */
export interface PackageNote {
  name: string;
  version?: string;
  /** Whether that version is released, in a few words. */
  state: string;
  /** The command that installs it, if one is known to work. */
  install?: string;
  /** The page of its release. */
  href?: string;
}

/** Where the version switcher leads from a page. */
export interface Counterpart {
  href: string;
  /** Whether `href` is complete, and takes none of the reader's query or anchor. */
  isWhole?: boolean;
  /** Set when the page does not exist in that version. */
  missing?: {
    /** A few words for the switcher's menu. */
    hint: string;
    /** Shown on arrival. */
    notice: string;
    /** Whether `href` is a replacement, in which the reader's field may exist. */
    replaced: boolean;
  };
}

export interface PageBase {
  title: string;
  /** The `href` of the page's edition, if it belongs to one. */
  edition?: string;
  /** The name of its project, if it belongs to one but to none of its editions. */
  project?: string;
  /** One for each edition of the same API, in their order. */
  counterparts?: Counterpart[];
  packages?: PackageNote[];
}

export interface FieldEvent {
  version: string;
  change: "added" | "changed" | "removed";
  text: string;
}

/** A CEL rule. */
export interface TreeRule {
  rule: string;
  message?: string;
  messageExpression?: string;
  /** Set if it is not on a list or a map, but on each thing in it. */
  each?: TreeField["holds"];
}

export interface TreeField {
  name: string;
  type: string;
  /** An index into the tree's nodes, for a field that has fields. */
  node?: number;
  /** Whether the server demands the field in this place. */
  required?: true;
  /** Whether that depends on the fields beside it. A remark then says how. */
  mayBeRequired?: true;
  /** Whether the server refuses it in this place. */
  forbidden?: true;
  deprecated?: true;
  description?: Html;
  /** Set for a list or a map. `node` then describes each thing in it. */
  holds?: "item" | "value";
  itemDescription?: Html;
  /** The values that the server allows in this place. */
  values?: string[];
  /** What each of `values` means, if the description told of any. */
  meanings?: Html[];
  /** What else the server does with the field, in sentences. */
  remarks?: Html[];
  /** Defaults and constraints, as a label and a value. */
  facts?: [string, string][];
  rules?: TreeRule[];
  history?: FieldEvent[];
}

/** A field that only other versions have. */
export interface AbsentField {
  name: string;
  change: "added" | "removed";
  version: string;
  /** The nearest version that has it. */
  seenIn: Link;
  /** The fields that came beside it in the version in which it went. */
  successors: string[];
}

export interface TreeNode {
  /** The model class and its reference. */
  symbol?: Link;
  fields: TreeField[];
  absent?: AbsentField[];
  rules?: TreeField["rules"];
  facts?: TreeField["facts"];
}

export interface ExampleTab {
  label: string;
  code: Html;
  /** The package that a Go or Python program imports. */
  note?: PackageNote;
}

export interface Example {
  yaml: string;
  /** The first is that YAML. */
  tabs: ExampleTab[];
  /** What the validator still asks for, when no valid example could be made. */
  problems: string[];
}

/** A column of `kubectl get`. */
export interface PrinterColumn {
  name: string;
  jsonPath: string;
  description?: string;
}

export interface KindPage extends PageBase {
  kind: string;
  apiVersion: string;
  version: string;
  description: Html;
  deprecated?: string;
  badges: string[];
  facts: [string, string][];
  columns: PrinterColumn[];
  operations: { path: string; methods: string[] }[];
  history: (Link & { version: string })[];
  /** The first is the kind itself. */
  nodes: TreeNode[];
  example?: Example;
  symbols: LinkGroup[];
  otherVersions: (Link & { note?: string })[];
}

export interface KindSummary extends Link {
  /** The API group, or `core`. */
  group: string;
  /** Its plural and its short names. */
  aliases: string[];
  summary: string;
  versions: Link[];
}

export interface OverviewPage extends PageBase {
  links: Link[];
  groups: { title: string; kinds: KindSummary[] }[];
}

/** A page whose body is ready: a project's own, the changelogs and TypeDoc's reference. */
export interface ArticlePage extends PageBase {
  /** It is the title by default. */
  heading?: Html;
  body: Html;
  contents: Link[];
  /** Takes the place of `contents` on a page whose anchors fall into groups. */
  groups?: LinkGroup[];
  /** Whether each anchor is a symbol. */
  reference?: true;
}

export interface ChangeNote {
  /** Its anchor. */
  id: string;
  /** The API group of what changed, or `core`. */
  group: string;
  /** The kinds that it reaches, as an index into the comparison's `reaches`. */
  reach: number;
  /** For a change inside a named type, its path in that type. `text` then names no place. */
  inside?: { path: string; field?: string };
  effect: "added" | "removed" | "changed";
  text: Html;
  details: Html[];
  /** The kind and the field, in the version that has them. */
  href?: string;
  /** Whether it matters only to those who use an alpha version. */
  alpha: boolean;
  /** Whether it matters to those who use a stable version. */
  stable: boolean;
  /** As YAML, an object that the change refuses or prunes, and the one that it updates if it must. */
  example?: { text: string; old?: string };
  /** The versions in which it came, when others lie between the two compared. */
  came?: string[];
}

/** A kind that a change reaches. */
export interface ReachedKind {
  kind: string;
  /** The API group, or `core`. */
  group: string;
  /** Where the kind holds the named type that changed: `spec.containers[]`, and a link to there. */
  path?: string;
  href?: string;
}

export interface ChangeSection {
  id: "breaking" | "deprecated" | "compatible" | "documentation";
  title: string;
  subjects: { title: string; lead?: Html; notes: ChangeNote[] }[];
}

export interface Comparison {
  version: 1;
  from: string;
  to: string;
  /** The addresses of those two editions. */
  editions: [from: string, to: string];
  caveats: Html[];
  sections: ChangeSection[];
  /** Lists of kinds, the most wanted first. Many notes share one. */
  reaches: ReachedKind[][];
}

export interface ChangesPage extends PageBase {
  api: string;
  /** Absent for the oldest version. */
  comparison?: Comparison;
}

/** The kind that the home page shows for an edition. */
export interface FeaturedKind
  extends Pick<KindPage, "kind" | "apiVersion" | "version" | "nodes" | "example"> {
  href: string;
}

export interface HomePage extends PageBase {
  heading: string;
  introduction: Html;
  /** That of the edition in which readers start. */
  featured?: FeaturedKind;
  /** By the `href` of each edition. */
  popular: Record<string, Link[]>;
}

/** Every kind on the site, for a reader who is in an edition that lacks it. */
export interface KindDirectory {
  version: 1;
  kinds: {
    kind: string;
    apiVersion: string;
    aliases: string[];
    /** Its page's path below an edition's. */
    path: string;
    /** The `href` of each edition that has it, the oldest first. */
    editions: string[];
  }[];
}

/**
 * Its own type and its description are indexes into `types` and `texts`, or -1 for none.
 * Its traits have `s` if it is seldom wanted, and `m` if it is a map.
 */
export type IndexedField = [name: string, type: number, text: number, traits?: string];

/** What the search of one edition knows. Field paths are walked from `types`. */
export interface SearchIndex {
  version: 2;
  /** Set if it has each name once for a kind, and no field's description. */
  brief?: true;
  /** The most wanted first. */
  kinds: {
    kind: string;
    aliases: string[];
    apiVersion: string;
    href: string;
    type: number;
    text: number;
  }[];
  types: IndexedField[][];
  /** Each description once. */
  texts: string[];
  /** The fields that only other versions have, each in the nearest of those. */
  elsewhere: { kind: string; path: string[]; version: string; href: string; text: number }[];
  modules: { name: string; href: string; symbols: string[] }[];
  articles: (Link & { page: string; text?: string })[];
}
