import { type CiSettings, SITE_BUILDERS } from "./ci-settings.js";

/** The GitLab pipeline of a new repository, by path. It publishes to the project's own registries. */
export function gitlabPipeline({ manager, scope }: CiSettings): Record<string, string> {
  const setUp = [manager.setUp ?? [], manager.installLocked].flat();
  const pipeline = `# The jobs that push need the masked variable PUSH_TOKEN: a project access token with the
# Maintainer role and the scope write_repository. For updates, add a pipeline schedule.
variables:
  # A source in this same repository needs its tags, so the whole history is fetched.
  GIT_DEPTH: "0"

default:
  image: node:24
  before_script:
${setUp.map((command) => `    - ${command}\n`).join("")}
.sign-in: &sign-in |
  git config user.name "$GITLAB_USER_NAME"
  git config user.email "$GITLAB_USER_EMAIL"
  git remote set-url origin "$CI_PROJECT_URL.git"
  git config credential.helper '!f() { echo username=oauth2; echo "password=$PUSH_TOKEN"; }; f'

# Keeps a merge request named $TITLE with the changes, if there are any.
.propose: &propose |
  git add --all
  if ! git diff --cached --quiet; then
    git commit --message "$TITLE"
    git push --force origin "HEAD:refs/heads/$BRANCH" -o merge_request.create \\
      -o "merge_request.title=$TITLE" -o merge_request.remove_source_branch
    exit 0
  fi

.on-push: &on-push
  - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"

# Fails if the packages are stale, or if the changesets promise less than they need.
check:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - ${manager.name} run check

# With changesets waiting, this keeps a merge request that versions the packages. With none, it
# publishes what the registries lack.
release:
  stage: deploy
  rules: *on-push
  resource_group: release
  variables:
    TITLE: Version the packages
    BRANCH: kindsmith-release
    PACKAGES: $CI_API_V4_URL/projects/$CI_PROJECT_ID/packages
    TWINE_REPOSITORY_URL: $PACKAGES/pypi
    PYTHON_INDEX_URL: $PACKAGES/pypi/simple
    TWINE_USERNAME: gitlab-ci-token
    TWINE_PASSWORD: $CI_JOB_TOKEN
  script:
    - ${manager.name} run check
    - *sign-in
    - if [ -n "$(find .changeset -maxdepth 1 -name '*.md' ! -name README.md)" ]; then ${manager.name} run release:version; fi
    - *propose
    - if [ -n "$(git ls-files '*/dist/build_backend.py')" ]; then apt-get update && apt-get install -y twine; fi
    - printf '%s\\n' "${scope}:registry=$PACKAGES/npm/" "\${PACKAGES#*:}/npm/:_authToken=$CI_JOB_TOKEN" >> ~/.npmrc
    - ${manager.name} run release:publish
    - git push origin --tags

pages:
  stage: deploy
  rules: *on-push
  script:
    - ${manager.addTools} ${SITE_BUILDERS}
    - ORIGIN=$(node -p 'new URL(process.env.CI_PAGES_URL).origin')
    - ${manager.exec} kindsmith site --out public --base "\${CI_PAGES_URL#"$ORIGIN"}/" --url "$ORIGIN"
  artifacts:
    paths: [public]

# Keeps a merge request that moves to the sources' new releases.
update:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  resource_group: update
  variables:
    TITLE: Update the sources
    BRANCH: kindsmith-update
  script:
    - ${manager.exec} kindsmith update
    - ${manager.name} run generate
    - ${manager.updateLockfile}
    - *sign-in
    - *propose
`;
  return { ".gitlab-ci.yml": pipeline };
}
