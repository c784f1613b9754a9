import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { ArticlePage } from "../shared/pages";
import { MarkdownDocument } from "./text/markdown";

interface Changeset {
  bumps: Record<string, string>;
  summary: string;
}

/** Every published package's changelog, after the changesets that wait for its next release. */
export function releasesPage(root: string): ArticlePage {
  const pending = pendingChangesets(join(root, ".changeset"));
  const sections = workspaces(root).flatMap((folder) => {
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = join(folder, "CHANGELOG.md");
    const released = existsSync(file) ? readFileSync(file, "utf8").replace(/^# .*/, "") : "";
    const waiting = pending
      .filter(({ bumps }) => Object.hasOwn(bumps, manifest.name))
      .map(({ bumps, summary }) => `- **${bumps[manifest.name]}**: ${summary}`)
      .map((item) => item.replaceAll("\n", "\n  "));
    if (manifest.private && !released && waiting.length === 0) return [];
    const text = [
      `# ${manifest.name}`,
      ...(waiting.length > 0 ? ["## Next release", ...waiting] : []),
      released || "No version has been released yet.",
    ].join("\n\n");
    return [new MarkdownDocument(text, `${manifest.name.replace(/^@.*\//, "")}:`)];
  });
  const webOnly = (target: string, sort: string) =>
    sort === "link" && /^https?:/.test(target) ? target : undefined;
  return {
    title: "Releases",
    body: `<h1>Releases</h1>${sections.map((section) => section.render(webOnly, 1)).join("")}`,
    contents: sections.flatMap((section) => section.headings.slice(0, 1)),
  };
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

function workspaces(root: string): string[] {
  return ["packages", "tools"]
    .flatMap((parent) => namesIn(join(root, parent)).map((name) => join(root, parent, name)))
    .filter((folder) => existsSync(join(folder, "package.json")));
}

function pendingChangesets(folder: string): Changeset[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(".md"))
    .flatMap((name) => {
      const text = readFileSync(join(folder, name), "utf8").replace(/\r\n/g, "\n");
      const [, head, summary] = /^\s*---\n(.*?)^---\n(.*)/ms.exec(text) ?? [];
      return head && summary ? [{ bumps: parse(head) ?? {}, summary: summary.trim() }] : [];
    });
}
