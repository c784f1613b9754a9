import { anchorOf } from "../../shared/addresses";
import type { AbsentField, Html, TreeField, TreeNode } from "../../shared/pages";
import { CopyLink, Icon, Markup } from "../markup";
import { Constraints } from "./constraints";

/** What all the rows of a tree share. Fields are named by their anchors. */
export interface TreeView {
  nodes: TreeNode[];
  /** The page that has the fields' anchors, if it is not this one. */
  href: string;
  open: ReadonlySet<string>;
  toggle(path: string[]): void;
  /** While a filter is on: the fields that match it, and those that hold them. */
  filter?: { matching: ReadonlySet<string>; holding: ReadonlySet<string> };
  target?: string;
}

interface Place {
  view: TreeView;
  path: string[];
}

export function Fields({ view, path, node }: Place & { node: TreeNode }) {
  const { filter } = view;
  const narrowed = filter && !view.open.has(anchorOf(path));
  const shown = ({ name }: { name: string }) => {
    const anchor = anchorOf([...path, name]);
    return !narrowed || filter.matching.has(anchor) || filter.holding.has(anchor);
  };
  const gone = ({ name, change }: AbsentField) =>
    change === "removed" ? shown({ name }) : view.target === anchorOf([...path, name]);
  return (
    <ul className="fields">
      {node.fields.filter(shown).map((field) => (
        <FieldRow key={field.name} view={view} path={[...path, field.name]} field={field} />
      ))}
      {node.absent?.filter(gone).map((field) => (
        <AbsentRow key={field.name} view={view} path={[...path, field.name]} field={field} />
      ))}
    </ul>
  );
}

function FieldRow({ view, path, field }: Place & { field: TreeField }) {
  const anchor = anchorOf(path);
  const node = view.nodes[field.node ?? -1];
  const open = view.open.has(anchor);
  const fallback = field.facts?.find(([label]) => label === "Default")?.[1];
  const gated = field.facts?.some(([label]) => label === "Feature gate");
  const onTheWay = view.filter?.holding.has(anchor) ?? false;
  return (
    <li id={anchor} className={rowClass(view, anchor, node ? "branch" : "leaf")}>
      <div className="field-row">
        <button type="button" aria-expanded={open} onClick={() => view.toggle(path)}>
          <Icon name="chevron" />
          <span className="name">{field.name}</span>
          <span className="type">{open ? field.type : typeOf(field)}</span>
          {!open && fallback && fallback.length < SHORT && (
            <span className="default">= {fallback}</span>
          )}
          {field.required && <span className="badge required">required</span>}
          {field.mayBeRequired && <span className="badge required">may be required</span>}
          {field.forbidden && <span className="badge removed">not allowed here</span>}
          {gated && <span className="badge changed">feature gate</span>}
          {field.deprecated && <span className="badge removed">deprecated</span>}
          {field.history?.map(({ version, change }) => (
            <span key={version} className={`badge ${change}`}>
              {change} in {version}
            </span>
          ))}
          {!open && !onTheWay && <Markup as="span" className="summary" html={summaryOf(field)} />}
        </button>
        <CopyLink href={`${view.href}#${anchor}`} label={`Link to ${path.join(".")}`} />
      </div>
      {(open || onTheWay) && (
        <div className="inside">
          {open && <Details field={field} node={node} />}
          {node && <Fields view={view} path={path} node={node} />}
        </div>
      )}
    </li>
  );
}

/** The most characters of allowed values, or of a default, that a closed row shows. */
const SHORT = 48;

function typeOf({ type, values }: TreeField): string {
  const union =
    values?.map((value) => (value.startsWith('"') ? value : `"${value}"`)).join(" | ") ?? "";
  return type === "string" && union && union.length < SHORT ? union : type;
}

function rowClass(view: TreeView, anchor: string, sort: string): string {
  const marks = [view.target === anchor && "target", view.filter?.matching.has(anchor) && "match"];
  return [sort, ...marks].filter(Boolean).join(" ");
}

/** The start of a description without its tags. It is still escaped, so it is still markup. */
function summaryOf({ description = "", values }: TreeField): Html {
  const text = (description.split("</p>")[0] ?? "").replace(/<[^>]*>/g, "");
  if (!text && values) return `${values.length} allowed values`;
  return text.length > 160 ? `${text.slice(0, 160).replace(/\s+\S*$/, "")}…` : text;
}

function Details({ field, node }: { field: TreeField; node?: TreeNode }) {
  const { holds: each, itemDescription } = field;
  const ownFacts = (node?.facts ?? []).map(([label, value]): [string, string] => [
    each ? `Each ${each}: ${label.toLowerCase()}` : label,
    value,
  ]);
  return (
    <div className="details">
      {field.description && <Markup className="prose" html={field.description} />}
      {itemDescription && (
        <div className="each">
          <p className="label">Each {each}</p>
          <Markup className="prose" html={itemDescription} />
        </div>
      )}
      {field.remarks?.map((remark) => (
        <Markup key={remark} className="remark" html={remark} />
      ))}
      <Constraints
        values={field.values}
        meanings={field.meanings}
        facts={[...(field.facts ?? []), ...ownFacts]}
        rules={[...(field.rules ?? []), ...(node?.rules ?? []).map((rule) => ({ ...rule, each }))]}
        history={field.history}
        symbol={node?.symbol}
      />
    </div>
  );
}

function AbsentRow({ view, path, field }: Place & { field: AbsentField }) {
  const anchor = anchorOf(path);
  const { change, version, successors, seenIn } = field;
  return (
    <li id={anchor} className={rowClass(view, anchor, "absent")}>
      <div className="field-row">
        <p role={view.target === anchor ? "status" : undefined}>
          <s className="name">{field.name}</s>{" "}
          <span className={`badge ${change}`}>
            {change} in {version}
          </span>{" "}
          Does not exist in this version. {successors.length > 0 && `New beside it in ${version}: `}
          {successors.map((name, index) => (
            <span key={name}>
              <a href={`${view.href}#${anchorOf([...path.slice(0, -1), name])}`}>{name}</a>
              {index < successors.length - 1 ? ", " : ". "}
            </span>
          ))}
          <a href={`${seenIn.href}#${anchor}`}>See it in {seenIn.label}</a>.
        </p>
      </div>
    </li>
  );
}
