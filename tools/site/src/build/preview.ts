import type { IncomingMessage, ServerResponse } from "node:http";
import { resolve, sep } from "node:path";
import type { Observer } from "@kindsmith/core/sources/observer";
import { watch } from "chokidar";
import { describeSite } from "../content/describe-site";
import { SymbolTable } from "../content/reference/symbol-table";
import type { SiteContent } from "../content/site-content";
import { decoded, previewHref } from "../shared/addresses";
import { basePathOf, buildSite } from "./index";
import { loadSite, type Memory } from "./load-site";
import type { SiteRequest } from "./request";
import { serveSite } from "./serve";

/** In milliseconds: an editor may save in several steps, and a user several files. */
const PAUSE = { beforeReading: 80, beforeBuilding: 3000 };

/**
 * Builds a site into `request.out`, serves it, and keeps it up to date. After a change, the pages of
 * the reference are made on demand, which takes a moment. A whole build follows for all else.
 *
 * @returns its address
 */
export async function previewSite(request: SiteRequest, port: number, observer: Observer) {
  const preview = new Preview(request, { onWarning: observer.onWarning });
  await preview.watch();
  await preview.build(observer);
  return serveSite(request.out, port, observer, (...exchange) => preview.answer(...exchange));
}

class Preview {
  private readonly base: string;
  private readonly watcher = watch([], {
    // The server keeps the process alive, and without one it should end.
    persistent: false,
    ignoreInitial: true,
    ignored: (path) => /^(\.git|node_modules)$/.test(path.slice(path.lastIndexOf(sep) + 1)),
  });
  private memory: Memory = { apis: new Map() };
  /** What the files say now, while the built site is behind them. */
  private content: SiteContent | undefined;
  /** How many times the files were read, and how many builds were shown. */
  private readonly state = { revision: 0, build: 0 };
  private readonly timers = new Map<number, NodeJS.Timeout>();
  private reading = Promise.resolve();
  private building = Promise.resolve();
  private configFile = "";

  constructor(
    private readonly request: SiteRequest,
    private readonly observer: Observer,
  ) {
    this.base = basePathOf(request);
  }

  async watch(): Promise<void> {
    await this.load();
    this.watcher.on("error", (error) => this.warn(error));
    this.watcher.on("all", (_event, path) => {
      if (resolve(path) === this.configFile) this.memory = { apis: new Map() };
      this.after(PAUSE.beforeReading, () => {
        this.reading = this.reading.then(() => this.read()).catch((error) => this.warn(error));
      });
    });
  }

  async build(observer: Observer): Promise<void> {
    const { revision } = this.state;
    await buildSite({ ...this.request, preview: true }, observer);
    if (revision !== this.state.revision) return;
    this.content = undefined;
    this.state.build++;
  }

  /** Says whether it has answered the request. */
  answer({ url = "/" }: IncomingMessage, response: ServerResponse): boolean {
    const [path = "", page] = url.split("?").map(decoded);
    const own = page === undefined ? () => this.state : this.content?.pages.get(page)?.data;
    const isData = /\.json$/.test(path);
    const make =
      path === previewHref(this.base)
        ? () => JSON.stringify(own?.() ?? null)
        : isData && this.content?.files.get(path);
    if (!make) return false;
    try {
      const body = make();
      response
        .writeHead(200, { "content-type": "application/json", "cache-control": "no-store" })
        .end(body);
    } catch (error) {
      this.warn(error);
      response.writeHead(500).end();
    }
    return true;
  }

  private async load() {
    const site = await loadSite({ ...this.request, preview: true }, this.base, "", {}, this.memory);
    this.configFile = resolve(site.configFile);
    this.watcher.add(site.inputs);
    return site;
  }

  private async read(): Promise<void> {
    const site = await this.load();
    // TypeDoc's pages and the user's links to them wait for the build.
    const settings = { ...site.settings, introduction: undefined, introductionFile: undefined };
    const reference = { symbols: new SymbolTable([]), libraries: [] };
    this.content = describeSite({ ...site, settings }, reference, false).content;
    this.content.pages.delete(this.base);
    this.state.revision++;
    this.after(PAUSE.beforeBuilding, () => {
      const { revision } = this.state;
      this.building = this.building
        .then(() => (revision === this.state.revision ? this.build(this.observer) : undefined))
        .catch((error) => this.warn(error));
    });
  }

  private after(pause: number, action: () => void): void {
    clearTimeout(this.timers.get(pause));
    this.timers.set(pause, setTimeout(action, pause));
  }

  private warn(error: unknown): void {
    this.observer.onWarning?.(`the preview stays as it was: ${(error as Error).message}`);
  }
}
