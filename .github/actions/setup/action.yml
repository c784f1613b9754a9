name: Set up
description: Installs Node.js, the npm that package.json names, and the dependencies.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: "20.20"
        cache: npm
    - run: npm install --global "$(node -p 'require("./package.json").packageManager')"
      shell: bash
    - run: npm ci
      shell: bash
