import { type CiSettings, SITE_BUILDERS } from "./ci-settings.js";
import type { PackageManager } from "./package-manager.js";

/** The GitHub workflows of a new repository, by path. */
export function githubWorkflows(settings: CiSettings): Record<string, string> {
  return {
    ".github/workflows/ci.yml": ci(settings),
    ".github/workflows/release.yml": release(settings),
    ".github/workflows/site.yml": site(settings),
    ".github/workflows/update.yml": update(settings),
  };
}

/** An expression of GitHub's. */
const value = (expression: string) => `\${{ ${expression} }}`;

const onPush = (branch: string) => `on:
  push:
    branches: [${JSON.stringify(branch)}]
  workflow_dispatch:`;

/** A source in this same repository needs its tags, so the whole history is fetched. */
function setUp(manager: PackageManager, pushes: boolean): string {
  return `      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: ${pushes}
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
${manager.setUp ? `      - run: ${manager.setUp}\n` : ""}      - run: ${manager.installLocked}`;
}

const ci = ({ manager }: CiSettings) => `name: CI

on:
  pull_request:

permissions:
  contents: read

jobs:
  # Fails if the packages are stale, or if the changesets promise less than they need.
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
${setUp(manager, false)}
      - run: ${manager.name} run check
`;

function release({ manager, branch, changesetsMajor }: CiSettings): string {
  // Each major version of the action works with one of changesets, and names its inputs its own way.
  const [action, suffix] = changesetsMajor < 3 ? ["v1", ""] : ["v2", "-script"];
  return `name: Release

${onPush(branch)}

permissions:
  contents: read

concurrency: release

jobs:
  # With changesets waiting, this keeps a pull request that versions the packages. With none, it
  # publishes what the registry lacks. There is no npm token: in each package's settings on npm,
  # name this repository and release.yml as its trusted publisher, and allow it npm publish.
  release:
    if: github.ref_name == '${branch.replaceAll("'", "''")}'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    steps:
${setUp(manager, true)}
      - run: ${manager.name} run check
      - if: vars.TWINE_REPOSITORY_URL
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: vars.TWINE_REPOSITORY_URL
        run: python3 -m pip install twine
      - uses: changesets/action@${action}
        with:
          version${suffix}: ${manager.name} run release:version
          publish${suffix}: ${manager.name} run release:publish
        env:
          GITHUB_TOKEN: ${value("secrets.GITHUB_TOKEN")}
          # For Python packages. With trusted publishing on the index, there is no password.
          TWINE_REPOSITORY_URL: ${value("vars.TWINE_REPOSITORY_URL")}
          PYTHON_INDEX_URL: ${value("vars.PYTHON_INDEX_URL")}
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${value("secrets.TWINE_PASSWORD")}
`;
}

const site = ({ manager, branch }: CiSettings) => `name: Site

${onPush(branch)}

permissions:
  contents: read

concurrency: site

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pages: read
    steps:
${setUp(manager, false)}
      - run: ${manager.addTools} ${SITE_BUILDERS}
      - id: pages
        uses: actions/configure-pages@v6
      - run: ${manager.exec} kindsmith site --out public --base "$BASE/" --url "$ORIGIN"
        env:
          BASE: ${value("steps.pages.outputs.base_path")}
          ORIGIN: ${value("steps.pages.outputs.origin")}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${value("steps.deployment.outputs.page_url")}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
`;

const update = ({ manager }: CiSettings) => `name: Update

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: update

jobs:
  # Each Monday, this keeps a pull request that moves to the sources' new releases.
  update:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
      pull-requests: write
    steps:
${setUp(manager, true)}
      - run: ${manager.exec} kindsmith update --format markdown > "$RUNNER_TEMP/changes.md"
      - run: ${manager.name} run generate
      - run: ${manager.updateLockfile}
      - name: Open or refresh the pull request
        env:
          GH_TOKEN: ${value("secrets.GITHUB_TOKEN")}
        run: |
          git add --all
          git diff --cached --quiet && exit 0
          git switch -C kindsmith-update
          git -c user.name='github-actions[bot]' \\
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \\
            commit --message 'Update the sources'
          git push --force origin kindsmith-update
          # GitHub limits the length of a description. The changesets have all of the notes.
          head -c 60000 "$RUNNER_TEMP/changes.md" > "$RUNNER_TEMP/body.md"
          number=$(gh pr list --head kindsmith-update --json number --jq '.[0].number // empty')
          if [ -n "$number" ]; then
            gh pr edit "$number" --body-file "$RUNNER_TEMP/body.md"
          else
            gh pr create --head kindsmith-update --title 'Update the sources' --body-file "$RUNNER_TEMP/body.md"
          fi
`;
