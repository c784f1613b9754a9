import { groupBy } from "@kindsmith/core/model/collections";
import { typeOf } from "@kindsmith/core/model/query";
import type { KindSummary, OverviewPage } from "../../shared/pages";
import type { Edition } from "../site";
import { catalogOf, documentedKinds, groupTitle, kindsByDemand } from "./catalog";

/** What built-in kinds are for. A capitalised word is a kind, and any other starts a group's name. */
const PURPOSES = Object.entries({
  Workloads: "Pod PodTemplate ReplicationController apps batch",
  Networking: "Service Endpoints discovery networking",
  Configuration: "ConfigMap Secret",
  Storage: "PersistentVolume PersistentVolumeClaim storage",
  "Scaling and scheduling": "Binding autoscaling scheduling lifecycle node",
  "Identity and access": "ServiceAccount rbac authentication authorization certificates",
  "Policies and limits": "LimitRange ResourceQuota policy admissionregistration flowcontrol",
  Devices: "resource",
  "The cluster": "Namespace Node Event ComponentStatus events coordination",
  "Extending the API": "apiextensions apiregistration",
}).map(([title, members]) => ({ title, members: members.split(" ") }));

const OTHERS = "The API server's own";

/** The overview's groups. A CRD does not say what it is for, so it stands under its API group. */
export function byPurpose(edition: Edition): OverviewPage["groups"] {
  const custom = new Set(
    documentedKinds(edition)
      .filter(({ type }) => typeOf(edition.api, type).custom)
      .map(groupTitle),
  );
  const purposeOf = ({ label, group }: KindSummary) => {
    if (custom.has(group)) return group;
    const member = group === "core" ? label : (group.split(".")[0] as string);
    return PURPOSES.find(({ members }) => members.includes(member))?.title ?? OTHERS;
  };
  const demand = kindsByDemand(edition).map(({ kind }) => kind);
  const kinds = catalogOf(edition).flatMap((group) => group.kinds);
  const groups = groupBy(kinds, purposeOf);
  const wantedFirst = (a: KindSummary, b: KindSummary) =>
    custom.has(a.group) ? 0 : demand.indexOf(a.label) - demand.indexOf(b.label);
  return [...custom, ...PURPOSES.map(({ title }) => title), OTHERS].flatMap((title) => {
    const members = groups.get(title);
    return members ? [{ title, kinds: members.sort(wantedFirst) }] : [];
  });
}
