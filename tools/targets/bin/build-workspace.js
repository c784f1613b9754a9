#!/usr/bin/env node
// npm links a command only if its file exists, and dist/ is built after the install.
require("../dist/build-workspace.cjs");
