import { markdownText } from "@kindsmith/core/markdown-escapes";
import { groupBy } from "@kindsmith/core/model/collections";
import semver from "semver";
import type { ApiDiff } from "../diff/change.js";
import { diffApis } from "../diff/diff-apis.js";
import { changeNotes } from "../diff/notes.js";
import { notesAsMarkdown } from "../diff/render.js";
import { code, prose, series } from "../diff/wording.js";
import type { SurfaceChange } from "../surface/compare.js";
import type { Assessment } from "./assess.js";
import { generatorNotes } from "./generator-notes.js";

const MAX_LINES = 20;

const VERBS = {
  "new-major": "Now passes on a new major version of",
  removed: "Removed",
  changed: "Changed the shape of",
  "added-required": "Added the required",
  parted: "Stopped taking formerly equal types for",
  added: "Added",
  widened: "Widened",
  narrowed: "Narrowed",
};

/** A changeset's text: what changed in the APIs, and what else changed in the exports. */
export function releaseNotes(assessment: Assessment): string {
  const { baseline, changed, added, surface } = assessment;
  const upstream = series(newUpstream(assessment));
  const sentence = (text: string) => markdownText(prose(text));
  if (!baseline) return upstream ? sentence(`First release, from ${upstream}`) : "First release.";
  // Without an earlier release to compare with, nothing says that this one is new.
  const verb = baseline.upstream ? "Updated to" : "Generated from";
  const opening = upstream && sentence(`${verb} ${upstream}`);
  const markdown = (diff: Pick<ApiDiff, "changes">) =>
    notesAsMarkdown(changeNotes(diff), { headingLevel: 0, summary: false }).trim();
  const blocks = [
    ...added.flatMap(({ edition, before }) => {
      const { prefix } = edition;
      if (!prefix) return ["Added an API at the package's root."];
      const addition = `Added Kubernetes ${prefix.slice(1)}, under ${code(prefix)}.`;
      const changes = before ? diffApis(before.api, edition.api).changes : [];
      const notable = changes.filter(({ bump }) => bump !== "patch");
      if (!before || notable.length === 0) return [addition];
      const moving = `Code that moves to it from ${code(before.prefix)} meets these changes.`;
      return [`${addition} ${moving}`, markdown({ changes: notable })];
    }),
    ...changed.flatMap(({ prefix, diff }) => {
      if (opening && !prefix) return [markdown(diff)];
      const where = prefix ? ` under ${code(prefix)}` : "";
      const what = diff.bump === "patch" ? "Updated the documentation" : "Updated the API";
      return [`${what}${where}.`, markdown(diff)];
    }),
  ];

  // The notes above say better what an API's change does to the exports. A change of the generator
  // may hide among those, so whatever breaks is listed all the same.
  const lines = surfaceLines(surface.filter(({ breaking }) => breaking || blocks.length === 0));
  const ofExports = lines.length > 0 && [
    blocks.length > 0 ? "**Affected exports**" : "Changed what the package exports.",
    lines.map((line) => `- ${markdownText(line)}`).join("\n"),
  ];
  const { editions, planned } = assessment.subject;
  const ofGenerator = editions?.length
    ? generatorNotes(baseline.generator, planned?.target.name)
    : [];
  const first =
    opening && (blocks.length > 0 || ofExports ? opening : `${opening} Its API is the same.`);
  // The generator's notes have the steps to take, so they come before the list of exports.
  const all = [first, blocks, ofGenerator, ofExports, impactLine(assessment)]
    .flat()
    .filter(Boolean);
  return (
    all.join("\n\n") ||
    "Changed only code, comments, the README or the manifest. The exports are the same."
  );
}

/** How a consumer finds which of their lines a major release breaks, where the package holds one API. */
function impactLine({ subject, baseline, bump, changed }: Assessment): string | undefined {
  const { name, planned, editions, groups } = subject;
  const isReadable =
    /^(models|pulumi)$/.test(planned?.target.name ?? "") &&
    (groups !== undefined || editions?.some(({ prefix }) => !prefix));
  const breaksApi = bump === "major" && changed.some(({ diff }) => diff.bump === "major");
  if (!baseline || !isReadable || !breaksApi) return undefined;
  const versions = [baseline.release, semver.inc(baseline.release, "major")];
  const command = `npx kindsmith impact ${versions.map((each) => `npm:${name}@${each}`).join(" ")}`;
  return `To see which of your lines this breaks, install \`@kindsmith/codegen\` and run ${code(command, 600)}.`;
}

/** The upstream releases that the package did not have at its last release. */
export function newUpstream({ subject, baseline }: Assessment): string[] {
  return (subject.upstream ?? []).filter((release) => !baseline?.upstream?.includes(release));
}

/** What breaks consumers, in a line each. */
export function breakingLines({ changed, surface }: Assessment): string[] {
  const inApis = changed.flatMap(({ prefix, diff }) =>
    diff.changes
      .filter(({ bump }) => bump === "major")
      .map(({ apiVersion, type, path, message }) => {
        const place = [prefix, apiVersion, type, path].filter(Boolean).join(" ");
        return `${code(place)}: ${message}`;
      }),
  );
  return [...limited(inApis), ...surfaceLines(surface.filter(({ breaking }) => breaking))];
}

function surfaceLines(changes: SurfaceChange[]): string[] {
  const groups = groupBy(changes, ({ change, module, path }) => `${change} ${path[0] && module}`);
  const order = Object.keys(VERBS);
  const lines = ([...groups.values()] as [SurfaceChange, ...SurfaceChange[]][])
    .sort(([a], [b]) => order.indexOf(a.change) - order.indexOf(b.change))
    .map((group) => {
      const [{ change, module, path }] = group;
      if (path.length === 0) return `${VERBS[change]} ${series(group.map((c) => code(c.module)))}.`;
      const names = group.map((c) => code(c.path.filter((step) => step !== "prototype").join(".")));
      return `${VERBS[change]} ${series([...new Set(names)])} in ${code(module)}.`;
    });
  return limited(lines);
}

function limited(lines: string[]): string[] {
  if (lines.length <= MAX_LINES + 1) return lines;
  return [...lines.slice(0, MAX_LINES), `And ${lines.length - MAX_LINES} more.`];
}
