# The hook is given no file names. A file that is named is always judged by itself, which is wrong
# for a patch or a template, and a changed base affects overlays that did not change.
- id: kindsmith-validate
  name: kindsmith validate
  description: Checks Kubernetes manifests as the API server would.
  entry: npx --no-install kindsmith validate --exclude-ignored
  language: system
  pass_filenames: false
  # A commit that only deletes a file gives pre-commit no name to match.
  always_run: true
