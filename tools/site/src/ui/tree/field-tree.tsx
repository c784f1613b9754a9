import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { anchorOf, pathOf } from "../../shared/addresses";
import type { TreeNode } from "../../shared/pages";
import { FilterBox } from "../filter-box";
import { Notice } from "../notice";
import { keepPlace, useLiveLocation } from "../use-location";
import { Breadcrumb } from "./breadcrumb";
import { Fields, type TreeView } from "./field-row";
import { allPaths, anchorsAlong, filterFields, locate } from "./tree-paths";

interface FieldTreeProps {
  nodes: TreeNode[];
  kind: string;
  /** The kind and its version, for messages. */
  subject: string;
  /** The kind's page, when the tree is shown on another. */
  href?: string;
}

/** A kind's fields. It opens at the field that the address names, and draws only what is open. */
export function FieldTree({ nodes, kind, subject, href = "" }: FieldTreeProps) {
  const { hash, search, visit } = useLiveLocation();
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set(["spec"]));
  const [query, setQuery] = useState("");
  const [reading, setReading] = useState<string[]>([]);
  const [arrival, setArrival] = useState<{ anchor: string; visit?: object }>();
  const isOwnPage = href === "";
  const wanted = useMemo(() => pathOf(isOwnPage ? hash : ""), [isOwnPage, hash]);
  const { found, missing, absent } = useMemo(() => locate(nodes, wanted), [nodes, wanted]);

  useEffect(() => {
    const path = absent ? [...found, absent.name] : found;
    const asked = new URLSearchParams(search).get("filter") ?? "";
    // A filter already shows the fields that hold its matches, and to open them would undo it.
    const holding = filterFields(nodes, asked)?.holding;
    const opened = anchorsAlong(found).filter((anchor) => !holding?.has(anchor));
    setQuery(asked);
    setOpen((before) => new Set(holding ? opened : [...before, ...opened]));
    setReading(path);
    setArrival(path.length > 0 ? { anchor: anchorOf(path), visit } : undefined);
  }, [nodes, found, absent, search, visit]);
  useEffect(() => {
    const row = arrival && document.getElementById(arrival.anchor);
    row?.scrollIntoView();
    row?.querySelector<HTMLElement>("button, a")?.focus({ preventScroll: true });
  }, [arrival]);

  // Typing may run ahead of the tree, but an arrival must find its row drawn.
  const deferred = useDeferredValue(query);
  const needle = query && !arrival ? deferred : query;
  const filter = useMemo(() => filterFields(nodes, needle), [nodes, needle]);

  const moveTo = (path: string[], newQuery: string, newOpen: Iterable<string>) => {
    setReading(path);
    setQuery(newQuery);
    setOpen(new Set(newOpen));
    setArrival(undefined);
    if (isOwnPage) keepPlace(anchorOf(path), newQuery.trim());
  };
  const toggle = (path: string[]) => {
    const after = new Set(open);
    const closes = after.delete(anchorOf(path));
    moveTo(closes ? path.slice(0, -1) : path, query, closes ? after : after.add(anchorOf(path)));
  };
  const expand = () => {
    const branches = allPaths(nodes).filter(({ branch }) => branch);
    const anchors = branches.map(({ path }) => anchorOf(path));
    moveTo(reading, "", anchors);
  };
  const view: TreeView = { nodes, href, open, toggle, filter, target: arrival?.anchor };
  const isMissing = missing !== undefined && !absent;

  return (
    <div className="tree">
      <div className="tree-tools">
        <FilterBox
          label="Filter fields"
          value={query}
          onChange={(value) => moveTo([], value, value.trim() ? [] : ["spec"])}
        />
        <button type="button" onClick={expand}>
          Expand all
        </button>
        <button type="button" onClick={() => moveTo([], query, [])}>
          Collapse
        </button>
      </div>
      {isOwnPage && (
        <div className="whereabouts">
          <Breadcrumb kind={kind} path={reading} />
          {isMissing && (
            <Notice key={hash}>
              <code>{wanted.join(".")}</code> does not exist in {subject}.
            </Notice>
          )}
        </div>
      )}
      {filter?.matching.size === 0 && (
        <p className="empty" role="status">
          No field of {subject} matches.
        </p>
      )}
      {nodes[0] && <Fields view={view} path={[]} node={nodes[0]} />}
    </div>
  );
}
