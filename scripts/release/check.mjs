// Fails when the changesets promise less than the built packages need.
import { build, kindsmith, takeNoArguments } from "./steps.mjs";

takeNoArguments();
build();
kindsmith("changeset", "--check");
