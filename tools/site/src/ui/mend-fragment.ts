import { decoded } from "../shared/addresses";

/** Docusaurus throws on a fragment such as `#%zz`, so its percent signs are escaped first. */
function mend(): void {
  const { hash } = location;
  if (decoded(hash) === hash && hash.includes("%")) {
    history.replaceState(history.state, "", hash.replaceAll("%", "%25"));
  }
}

// This module loads before the router, so its listener comes first.
if (typeof window !== "undefined") {
  mend();
  addEventListener("popstate", mend);
}
