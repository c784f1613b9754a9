import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Observer } from "@kindsmith/core/sources/observer";
import { watch } from "chokidar";
import { describeSite } from "../content/describe-site";
import { SymbolTable } from "../content/reference/symbol-table";
import { SiteContent } from "../content/site-content";
import { decoded, previewHref } from "../shared/addresses";
import type { LivePage, PreviewState } from "../shared/preview";
import { basePathOf, buildSite } from "./index";
import { loadSite, type Memory } from "./load-site";
import type { SiteRequest } from "./request";
import { serveSite } from "./serve";

/** In milliseconds: an editor may save in several steps, and a user several files. */
const PAUSE = { beforeReading: 80, beforeBuilding: 3000 };

/**
 * Builds a site into `request.out`, serves it, and keeps it up to date. After a change, the pages of
 * the reference are made on demand, which takes a moment. A whole build follows for all else, and
 * until then every page says so.
 *
 * @returns its address
 */
export async function previewSite(request: SiteRequest, port: number, observer: Observer) {
  const preview = new Preview(request, { onWarning: observer.onWarning });
  await preview.start(observer);
  return serveSite(request.out, port, observer, (...exchange) => preview.answer(...exchange));
}

class Preview {
  private readonly base: string;
  private readonly watcher = watch([], {
    // The server keeps the process alive, and without one it should end.
    persistent: false,
    ignoreInitial: true,
    ignored: (path) => /^(\.git|node_modules)$/.test(basename(path)),
  });
  private memory: Memory = { apis: new Map() };
  /** What the files said when they were last read. */
  private content = new SiteContent();
  // Counting from the clock lets a page that an earlier run built see that it is old.
  private readonly state: PreviewState = { revision: Date.now(), built: 0 };
  /** Updates run one after another, and a new change cuts those before it short. */
  private updates = Promise.resolve();
  private latest = new AbortController();
  private configFile = "";

  constructor(
    private readonly request: SiteRequest,
    private readonly observer: Observer,
  ) {
    this.base = basePathOf(request);
  }

  async start(observer: Observer): Promise<void> {
    this.watcher.on("error", (error) => this.fail(error));
    this.watcher.on("all", (_event, path) => {
      if (resolve(path) === this.configFile) this.memory = { apis: new Map() };
      this.latest.abort();
      this.latest = new AbortController();
      const { signal } = this.latest;
      this.state.notice = "Reading your files…";
      // Only the first build can fail the chain, and that ends the command.
      this.updates = this.updates.then(
        () => this.update(signal),
        () => {},
      );
    });
    this.updates = this.read().then(() => this.build(observer));
    await this.updates;
  }

  /** Says whether it has answered the request. */
  answer({ url = "/" }: IncomingMessage, response: ServerResponse): boolean {
    const [path = "", query] = url.split("?").map(decoded);
    try {
      const { type, body } = this.liveAnswer(path, query) ?? {};
      if (!type) return false;
      const headers = { "content-type": `${type}; charset=utf-8`, "cache-control": "no-store" };
      response.writeHead(200, headers).end(body);
    } catch (error) {
      this.fail(error);
      response.writeHead(500).end();
    }
    return true;
  }

  private liveAnswer(path: string, query?: string) {
    const { state, content, base, request } = this;
    if (path === previewHref(base)) {
      const value = query === undefined ? state : this.livePage(query);
      return { type: "application/json", body: JSON.stringify(value) };
    }
    if (state.built === state.revision) return undefined;
    if (content.pages.has(path) && !existsSync(join(request.out, path.slice(base.length)))) {
      // The page for unknown addresses asks for the live one.
      return { type: "text/html", body: readFileSync(join(request.out, "404.html")) };
    }
    const file = /\.(json|md)$/.test(path) && content.files.get(path);
    const type = path.endsWith(".md") ? "text/markdown" : "application/json";
    return file ? { type, body: file() } : undefined;
  }

  private livePage(href: string): LivePage<object> | null {
    const found = this.content.pages.get(href);
    return found ? { sort: found.sort, page: found.data(), sidebar: found.sidebar } : null;
  }

  private async update(signal: AbortSignal): Promise<void> {
    try {
      await setTimeout(PAUSE.beforeReading, undefined, { signal });
      await this.read();
      signal.throwIfAborted();
      this.state.notice =
        "Kinds and their changes are up to date. Markdown pages, modules and settings are being rebuilt…";
      await setTimeout(PAUSE.beforeBuilding, undefined, { signal });
      await this.build(this.observer, signal);
      if (!signal.aborted) this.state.notice = undefined;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  private async read(): Promise<void> {
    const input = { ...this.request, preview: this.state.revision };
    const site = await loadSite(input, this.base, "", {}, this.memory);
    this.configFile = resolve(site.configFile);
    this.watcher.add(site.inputs);
    // TypeDoc's pages and the user's links to them wait for the build.
    const settings = { ...site.settings, introduction: undefined, introductionFile: undefined };
    const reference = { symbols: new SymbolTable([]), libraries: [] };
    this.content = describeSite({ ...site, settings }, reference, false).content;
    this.state.revision++;
  }

  private async build(observer: Observer, signal?: AbortSignal): Promise<void> {
    const { revision } = this.state;
    await buildSite({ ...this.request, preview: revision }, observer, signal);
    this.state.built = revision;
  }

  private fail(error: unknown): void {
    const { message } = error as Error;
    this.state.notice = `This preview is behind your files: ${message}`;
    this.observer.onWarning?.(`the preview stays as it was: ${message}`);
  }
}
