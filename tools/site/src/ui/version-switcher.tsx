import { useEffect, useRef } from "react";
import type { Counterpart } from "../shared/pages";
import { Icon } from "./markup";
import { type Chosen, useSite } from "./site";
import { usePlace } from "./use-location";

/** Leads to the same page and anchor in another version, or to what stands in for it there. */
export function VersionSwitcher(props: { chosen: Chosen; counterparts?: Counterpart[] }) {
  const { chosen, counterparts } = props;
  const { apis } = useSite();
  const place = usePlace();
  const menu = useRef<HTMLDetailsElement>(null);

  useEffect(() => {
    const close = (event: Event) => {
      const details = menu.current;
      if (!details?.open) return;
      if (event instanceof KeyboardEvent) {
        if (event.key !== "Escape") return;
        details.querySelector("summary")?.focus();
      } else if (event.target instanceof Node && details.contains(event.target)) return;
      details.open = false;
    };
    const events = ["pointerdown", "focusin", "keydown"];
    for (const name of events) document.addEventListener(name, close);
    return () => {
      for (const name of events) document.removeEventListener(name, close);
    };
  }, []);

  return (
    <details className="switcher" ref={menu}>
      <summary aria-label={`Version: ${chosen.api.title} ${chosen.edition.version}`}>
        <span className="switcher-api">{chosen.api.title}</span>{" "}
        <strong>{chosen.edition.version}</strong>
        <Icon name="chevron" />
      </summary>
      <div className="switcher-menu">
        {apis.map((api) => (
          <section key={api.name}>
            <p className="label">{api.title}</p>
            {api.editions
              .map((edition, index) => {
                const twin = api === chosen.api ? counterparts?.[index] : undefined;
                const keepsPlace = twin && !twin.isWhole && (twin.missing?.replaced ?? true);
                return (
                  <a
                    key={edition.href}
                    href={keepsPlace ? twin.href + place : (twin ?? edition).href}
                    data-notice={twin?.missing?.notice}
                    aria-current={edition === chosen.edition ? "true" : undefined}
                  >
                    {edition.version} {twin?.missing && <small>{twin.missing.hint}</small>}
                  </a>
                );
              })
              .reverse()}
          </section>
        ))}
      </div>
    </details>
  );
}
