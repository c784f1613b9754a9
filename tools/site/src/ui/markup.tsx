import { createElement, Fragment, type ReactNode } from "react";
import type { Html, Link } from "../shared/pages";

interface MarkupProps {
  html: Html;
  as?: "div" | "span" | "p" | "h1";
  className?: string;
}

/** Markup that the build made, in which it escaped all text. */
export function Markup({ html, as: Tag = "div", className }: MarkupProps) {
  return <Tag className={className} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function LinkList(props: { links: Link[]; current?: string; className?: string }) {
  return (
    <ul className={props.className}>
      {props.links.map(({ label, href }) => (
        <li key={href}>
          <a href={href} aria-current={href === props.current ? "page" : undefined}>
            {withBreaks(label)}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Lets a long name wrap after a slash or a dot, or between its words, and not in the middle of one. */
export function withBreaks(label: string): ReactNode {
  if (label.length < 24) return label;
  const parts = label.split(/(?<=[/.])|(?<=[a-z])(?=[A-Z])/);
  return createElement(Fragment, null, ...parts.flatMap((part) => [part, createElement("wbr")]));
}

const ICONS = {
  chevron: "m9 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  search: "m20 20-4.5-4.5M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A link to a place on the page. A click also copies its address. */
export function CopyLink({ href, label }: { href: string; label: string }) {
  return (
    <a className="copy-link" href={href} aria-label={label} title="Copy the link">
      <Icon name="link" />
    </a>
  );
}
