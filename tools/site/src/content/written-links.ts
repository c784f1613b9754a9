import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { formatPlace, InputError } from "@kindsmith/core/input-error";
import { decoded, IMAGE, segmentOf } from "../shared/addresses";
import { rewriteTargets, type Target } from "./text/rewrite";

/** Markdown that a user wrote. */
export interface Written {
  text: string;
  file: string;
  /** Whether it is a setting in that file, so that its lines are not the file's. */
  isSetting?: boolean;
}

/** Where a link that was written for the repository leads. */
export interface LocalTarget extends Target {
  path: string;
  /** Its query and its anchor. */
  rest: string;
  /** The file or the folder, if there is one. */
  file?: string;
  /** For an image of the project, its path from the config's folder, in safe characters. */
  image?: string;
}

/** What a format says of a link that leads nowhere. */
export const DEAD = Symbol("dead");

export type Lead = (target: LocalTarget) => string | undefined | typeof DEAD;

/** Leads the links in users' Markdown to the site's own pages, and keeps a list of the dead ones. */
export class WrittenLinks {
  private readonly dead: string[] = [];

  /** @param root the config's folder */
  constructor(private readonly root: string) {}

  rewrite(written: Written, lead: Lead): string {
    return rewriteTargets(written.text, (target) => this.follow(target, written, lead));
  }

  /** The same for a setting that is one address. */
  address(url: string, file: string, lead: Lead): string | undefined {
    const target = { url, sort: "link", inHtml: false, line: 1 } as const;
    return this.follow(target, { file, isSetting: true }, lead);
  }

  private follow(target: Target, { file, isSetting }: Omit<Written, "text">, lead: Lead) {
    const { url, line } = target;
    // `@site` is Docusaurus' own.
    if (/^([a-z][a-z\d+.-]*:|\/\/|@site\/|$)/i.test(url)) return url;
    const [, path = "", rest = ""] = /^([^#?]*)(.*)$/s.exec(url) ?? [];
    const start = path.startsWith("/") ? this.root : dirname(file);
    const named = path ? resolve(join(start, decoded(path))) : file;
    const steps = relative(this.root, named).split(sep);
    const isOutside = steps[0] === "..";
    const exists = existsSync(named);
    const isImage = exists && !isOutside && IMAGE.test(named) && statSync(named).isFile();
    const image = isImage ? steps.map(segmentOf).join("/") : undefined;
    const result = lead({ ...target, path, rest, file: exists ? named : undefined, image });
    if (result !== DEAD) return result;
    // On GitHub, `../../issues` leads to a page of the repository.
    if (!exists && isOutside) return undefined;
    const place = formatPlace(isSetting ? { file } : { file, line });
    this.dead.push(`${place}: ${url} leads to no file, page or heading`);
    return undefined;
  }

  /** @throws {@link InputError} if any link was dead */
  check(): void {
    if (this.dead.length > 0) throw new InputError(this.dead.join("\n"));
  }
}
