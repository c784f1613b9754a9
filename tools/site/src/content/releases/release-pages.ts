import { compareText } from "@kindsmith/core/model/collections";
import { readText } from "@kindsmith/core/sources/io/text";
import type { LoadedSite } from "../../build/load-site";
import type { ArticlePage, Html, LinkGroup } from "../../shared/pages";
import type { Edition, Series } from "../site";
import type { SiteContent } from "../site-content";
import { FRONT_MATTER } from "../text/front-matter";
import { escapeHtml, link, table } from "../text/html";
import { installerOf, npmInstaller } from "./install-lines";
import type { PackageHistory, PackageRelease } from "./package-history";
import { heldVersions, packageHref, releaseHref } from "./package-note";
import { changelogDocument, releaseNotesHtml } from "./release-notes";
import { versionsTable } from "./versions-table";

/** How many of a package's releases the page of all packages lists. */
const RECENT = 5;

/** A page for all releases, one for each package, and one for each of its releases. */
export function addReleasePages(site: LoadedSite, content: SiteContent): void {
  const { base, all } = site;
  const packages = site.packages
    .toSorted((a, b) => compareText(a.name, b.name))
    .map((history) => new PackagePages(site, history));
  const index = (): ArticlePage => {
    const part = (id: string, label: string, href: string, html: Html) => {
      const heading = `<h2 id="${escapeHtml(id)}">${link(href, escapeHtml(label))}</h2>`;
      return { label, href: `#${id}`, html: heading + html };
    };
    const parts = [
      ...all.map((each) =>
        part(`project:${each.name}`, each.title, each.href, versionsTable(each, base)),
      ),
      ...packages.map((each) =>
        part(`package:${each.name}`, each.name, each.href, each.list(RECENT)),
      ),
    ];
    const contents = parts.map(({ label, href }) => ({ label, href }));
    return { title: "Releases", body: parts.map(({ html }) => html).join(""), contents };
  };
  content.page("article", `${base}releases/`, index, []);
  for (const each of packages) each.addTo(content);
}

class PackagePages {
  readonly name: string;
  readonly href: string;
  private readonly series: Series | undefined;
  /** The newest first, each with the versions of its project that it brought. */
  private readonly releases: { release: PackageRelease; href: string; brought: Edition[] }[];

  constructor(
    private readonly site: LoadedSite,
    private readonly history: PackageHistory,
  ) {
    const { all, base } = site;
    this.name = history.name;
    this.href = packageHref(history.name, base);
    // A generated package that no project claims can only hold Kubernetes' minors.
    this.series =
      all.find(({ packages }) => packages.some((each) => each.history === history)) ??
      all.find(({ embedded }) => embedded && history.generated);
    const editions = this.series?.editions ?? [];
    this.releases = heldVersions(
      history,
      editions.map(({ version }) => version),
    )
      .map(({ release, before, held }) => ({
        release,
        href: releaseHref(history, release, base),
        brought: editions.slice(before < 0 ? Math.max(held, 0) : before + 1, held + 1),
      }))
      .reverse();
  }

  addTo(content: SiteContent): void {
    const { name, series } = this;
    const links = this.releases.map(({ release, href }) => ({ label: release.version, href }));
    const sidebar: LinkGroup[] = [
      { title: name, links: [{ label: "All releases", href: this.href }, ...links] },
    ];
    const page = (title: string, body: Html) => ({
      title,
      project: series?.name,
      body,
      contents: [],
    });
    content.page("article", this.href, () => page(name, this.list()), sidebar);
    for (const { release, href, brought } of this.releases) {
      const body = () => this.opening(release, brought) + releaseNotesHtml(release.notes);
      content.page("article", href, () => page(`${name} ${release.version}`, body()), sidebar);
    }
  }

  list(limit = Number.POSITIVE_INFINITY): Html {
    const { released } = this.history;
    if (this.releases.length === 0) {
      return `<p>${released ? `Version ${escapeHtml(released)} has no changelog.` : "No version has been released yet."}</p>`;
    }
    const rows = this.releases
      .slice(0, limit)
      .map(({ release, href, brought }) => [
        link(href, escapeHtml(release.version)),
        release === this.history.next ? "Not released yet" : (release.date ?? ""),
        brought.map(changesLink).join(", "),
      ]);
    const more = this.releases.length > limit ? `<p>${link(this.href, "All releases")}</p>` : "";
    const columns = this.series ? 3 : 2;
    const head = ["Release", "Date", "Brings"].slice(0, columns);
    return (
      table(
        head,
        rows.map((row) => row.slice(0, columns)),
      ) + more
    );
  }

  private opening(release: PackageRelease, brought: Edition[]): Html {
    const { history, series, site } = this;
    const own = series?.packages.find((each) => each.history === history);
    const installer = own ? installerOf(own, site.root) : npmInstaller(history.name, history);
    const install = installer?.fromRelease(release.version);
    const sentences = [
      release === history.next && "Not released yet.",
      release.date && `Released on <time>${release.date}</time>.`,
      brought.length > 0 && `It brings ${brought.map(changesLink).join(", ")}.`,
      install && `Install it with <code>${escapeHtml(install)}</code>.`,
    ];
    return `<p class="intro">${sentences.filter(Boolean).join(" ")}</p>`;
  }
}

function changesLink({ title, href }: Edition): Html {
  return link(`${href}changes/`, escapeHtml(title));
}

/** A changelog that the user's pages link to, and that is no package's. */
export function changelogPage(file: string): ArticlePage {
  const document = changelogDocument(
    readText(file)
      .replace(FRONT_MATTER, "")
      .replace(/^\s*# .*/, ""),
  );
  const contents = document.headings
    .filter(({ level }) => level <= 2)
    .map(({ label, href }) => ({ label, href }));
  return { title: "Changelog", body: document.render(), contents };
}
