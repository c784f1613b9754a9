import { InputError } from "@kindsmith/core/input-error";
import type { Api, Kind } from "@kindsmith/core/model/api";
import { groupBy } from "@kindsmith/core/model/collections";
import { apiVersionOf, typeOf } from "@kindsmith/core/model/query";
import { compareVersionPriority } from "@kindsmith/core/model/versions";
import { type Cluster, withCluster } from "@kindsmith/core/sources/cluster/connect";
import type { ClusterOptions } from "@kindsmith/core/sources/cluster/kubeconfig";
import type { Observer } from "@kindsmith/core/sources/observer";
import { listAt, textAt } from "@kindsmith/manifests/objects";
import { code } from "../diff/wording.js";
import { examine } from "./examine.js";
import type { Report } from "./report.js";
import type { Upgrade } from "./upgrade.js";

const PAGE_SIZE = "250";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/** Secrets are no one's to read in passing, and the server writes the others itself. */
const UNREAD = new Set(["Secret", "Event", "ComponentStatus"]);

/** An upgraded server brings the objects that only it has written up to date. */
const SERVER =
  /^(kube-apiserver|kubernetes-service-cidr-controller|api-priority-and-fairness-config-.*)$/;

/** Looks at the objects that a cluster stores. It sends nothing but GET. */
export function examineCluster(
  upgrade: Upgrade,
  options: ClusterOptions,
  report: Report,
  observer: Observer,
): Promise<void> {
  const listable = upgrade.old.kinds.filter(({ resource }) => resource?.verbs.includes("list"));
  const isGone = (kind: Kind) => Number(!upgrade.next.types[kind.type]);
  return withCluster(options, async (cluster) => {
    await cluster.get("/version");
    for (const [name, versions] of groupBy(listable, ({ kind, group }) => `${kind} ${group}`)) {
      if (UNREAD.has(name.split(" ")[0] as string)) continue;
      observer.onProgress?.(`Reading the objects of ${name}`);
      versions.sort(
        (a, b) => isGone(a) - isGone(b) || compareVersionPriority(a.version, b.version),
      );
      try {
        // Every version that is served shows the same objects.
        for (const kind of versions) if (await examineKind(upgrade, cluster, kind, report)) break;
        await examineStoredVersions(upgrade, cluster, versions[0] as Kind, report);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        report.addUnreadable(error.message);
      }
    }
    report.notChecked.push(`Secrets, Events and the server's own objects in ${cluster.context}`);
  });
}

/** A server refuses a CRD that drops a version in which objects may still be stored. */
async function examineStoredVersions(
  upgrade: Upgrade,
  cluster: Cluster,
  kind: Kind,
  report: Report,
) {
  const versionsIn = ({ kinds, unserved }: Api) =>
    [...kinds, ...unserved]
      .filter((each) => each.group === kind.group && each.kind === kind.kind)
      .map(({ version }) => version);
  const kept = versionsIn(upgrade.next);
  if (!typeOf(upgrade.old, kind.type).custom || kept.length === 0) return;
  if (versionsIn(upgrade.old).every((version) => kept.includes(version))) return;
  const name = `${kind.resource?.plural}.${kind.group}`;
  const answer = await cluster.request(`${CRDS}/${encodeURIComponent(name)}`);
  if (answer.status === 404) return;
  const stored = listAt(answer.body().value, "status", "storedVersions").map(String);
  const file = `${cluster.context}/customresourcedefinitions.apiextensions.k8s.io/${name}`;
  for (const version of stored.filter((each) => !kept.includes(each))) {
    const message = `The new CRD lacks ${code(version)}, so it is refused. Write each object again in a version that stays, and then remove ${code(version)} from this list.`;
    report.add(
      { file, line: 1, column: 1 },
      {
        verdict: "breaks",
        change: "stored-version-removed",
        path: "status.storedVersions",
        message,
        causes: [],
      },
    );
  }
}

/** @returns whether the cluster serves this version */
async function examineKind(upgrade: Upgrade, cluster: Cluster, kind: Kind, report: Report) {
  const plural = encodeURIComponent(kind.resource?.plural ?? "");
  const path = `/${kind.group ? "apis" : "api"}/${apiVersionOf(kind)}/${plural}`;
  const tokens = new Set<string>();
  for (let token = ""; !tokens.has(token); ) {
    tokens.add(token);
    const query = new URLSearchParams({ limit: PAGE_SIZE, continue: token });
    const answer = await cluster.request(`${path}?${query}`);
    if (answer.status === 404) return false;
    const page = answer.body().value;
    for (const item of listAt(page, "items")) examineObject(upgrade, cluster, kind, item, report);
    token = textAt(page, "metadata", "continue");
  }
  return true;
}

function examineObject(
  upgrade: Upgrade,
  cluster: Cluster,
  kind: Kind,
  item: unknown,
  report: Report,
) {
  const writers = listAt(item, "metadata", "managedFields");
  if (writers.length > 0 && writers.every((each) => SERVER.test(textAt(each, "manager")))) return;
  report.checked.storedObjects++;
  const names = ["namespace", "name"].map((key) => textAt(item, "metadata", key));
  const resource = [kind.resource?.plural, kind.group].filter(Boolean).join(".");
  const file = [cluster.context, resource, ...names].filter(Boolean).join("/");
  const place = { file, line: 1, column: 1 };
  const { status: _status, ...value } = item as Record<string, unknown>;
  const type = typeOf(upgrade.old, kind.type);
  for (const effect of examine(upgrade, type, { value })) report.add(place, effect);

  // The server converts the object, but not the program that writes it.
  for (const entry of writers) {
    const used = upgrade.kindNamed(textAt(entry, "apiVersion"), kind.kind);
    if (!used || upgrade.next.types[used.type]) continue;
    const gone = typeOf(upgrade.old, used.type);
    const causes = upgrade.causesOfLoss(gone);
    const message = `${upgrade.lossOf(gone)} ${code(textAt(entry, "manager"))} wrote it in the old version.`;
    const change = causes[0]?.change ?? "kind-removed";
    report.add(place, {
      verdict: "may-break",
      change,
      path: "metadata.managedFields",
      message,
      causes,
    });
  }
}
