// Fails when the changesets promise less than the built packages need.
import { build, kindsmithChangeset, takeNoArguments } from "./steps.mjs";

takeNoArguments();
build();
kindsmithChangeset("--check");
