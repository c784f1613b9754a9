import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { anchorOf, pathOf } from "../../shared/addresses";
import type { TreeNode } from "../../shared/pages";
import { useLiveLocation } from "../use-location";
import { Fields, type TreeView } from "./field-row";
import { allPaths, anchorsAlong, locate, matches } from "./tree-paths";

interface FieldTreeProps {
  nodes: TreeNode[];
  /** The kind and its version, for messages. */
  subject: string;
  /** The kind's page, when the tree is shown on another. */
  href?: string;
}

/** A kind's fields. It opens at the field that the address names, and draws only what is open. */
export function FieldTree({ nodes, subject, href = "" }: FieldTreeProps) {
  const { hash, key } = useLiveLocation();
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set(["spec"]));
  const [query, setQuery] = useState("");
  const [arrival, setArrival] = useState<{ anchor: string; key?: string }>();
  const wanted = useMemo(() => pathOf(hash), [hash]);
  const { found, absent } = useMemo(() => locate(nodes, wanted), [nodes, wanted]);

  useEffect(() => {
    if (found.length === 0 && !absent) return setArrival(undefined);
    setQuery("");
    setOpen((before) => new Set([...before, ...anchorsAlong(found)]));
    setArrival({ anchor: anchorOf(absent ? [...found, absent.name] : found), key });
  }, [found, absent, key]);
  useEffect(() => {
    const row = arrival && document.getElementById(arrival.anchor);
    row?.scrollIntoView();
    row?.querySelector<HTMLElement>("button, a")?.focus({ preventScroll: true });
  }, [arrival]);

  const deferred = useDeferredValue(query.trim());
  const needle = query ? deferred : "";
  const filter = useMemo(() => {
    if (!needle) return undefined;
    const paths = allPaths(nodes).filter(({ path }) => matches(path, needle));
    return {
      matching: new Set(paths.map(({ path }) => anchorOf(path))),
      holding: new Set(paths.flatMap(({ path }) => anchorsAlong(path.slice(0, -1)))),
    };
  }, [nodes, needle]);

  const toggle = (anchor: string) =>
    setOpen((before) => {
      const after = new Set(before);
      if (!after.delete(anchor)) after.add(anchor);
      return after;
    });
  const expand = () => {
    const branches = allPaths(nodes).filter(({ branch }) => branch);
    setQuery("");
    setOpen(new Set(branches.map(({ path }) => anchorOf(path))));
  };
  const view: TreeView = { nodes, href, open, toggle, filter, target: arrival?.anchor };

  return (
    <div className="tree">
      <div className="tree-tools">
        <input
          type="search"
          aria-label="Filter fields"
          placeholder="Filter fields"
          autoCapitalize="off"
          spellCheck={false}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setOpen(new Set(target.value.trim() ? [] : ["spec"]));
          }}
        />
        <button type="button" onClick={expand}>
          Expand all
        </button>
        <button type="button" onClick={() => setOpen(new Set())}>
          Collapse
        </button>
      </div>
      {found.length < wanted.length && !absent && (
        <p className="notice arrival" role="status">
          <code>{wanted.join(".")}</code> does not exist in {subject}.
        </p>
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
