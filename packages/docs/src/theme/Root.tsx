import type { ReactNode } from "react";
import { useDelegatedClicks } from "../ui/delegated-clicks";

export default function Root({ children }: { children: ReactNode }) {
  useDelegatedClicks();
  return children;
}
