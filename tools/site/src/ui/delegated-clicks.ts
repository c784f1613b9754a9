import { useHistory } from "@docusaurus/router";
import { useEffect } from "react";
import { useSite } from "./site";

/**
 * Handles our links and copy buttons, those in ready-made markup too. Docusaurus' own `Link` would
 * prefetch each page that an overview shows, which is megabytes.
 */
export function useDelegatedClicks(): void {
  const history = useHistory();
  const { base } = useSite();
  useEffect(() => {
    const onClick = (event: MouseEvent) => {
      if (!(event.target instanceof Element) || event.defaultPrevented) return;
      if (!event.target.closest(".kindsmith")) return;
      const button = event.target.closest("button.copy");
      if (button) return void copy(button);
      const link = event.target.closest("a");
      const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
      if (!link || modified || link.origin !== location.origin) return;
      if (link.matches(".copy-link")) void copyAddress(link);
      if (!link.pathname.startsWith(base) || !link.pathname.endsWith("/")) return;
      // The browser's own jump within a page also moves the focus.
      const here = link.pathname === location.pathname && link.search === location.search;
      if (here && link.hash && link.hash !== location.hash) return;
      event.preventDefault();
      history.push(link.pathname + link.search + link.hash, { notice: link.dataset.notice });
    };
    document.addEventListener("click", onClick);
    return () => document.removeEventListener("click", onClick);
  }, [history, base]);
}

async function copyAddress(link: HTMLAnchorElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(link.href);
  } catch {
    // Plain HTTP has no clipboard. The address bar has the link.
    return;
  }
  link.dataset.copied = "Copied";
  setTimeout(() => delete link.dataset.copied, 1500);
}

async function copy(button: Element): Promise<void> {
  const code = button.parentElement?.querySelector("code");
  if (!code) return;
  try {
    await navigator.clipboard.writeText(`${code.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => {
    button.textContent = "Copy";
  }, 1500);
}
