#!/usr/bin/env bash
# Installs what users release with and this repository does not: pnpm, Yarn, Bun, and changesets 3
# with the Node.js that it needs. Prints the folder that holds them. Needs micromamba.
set -euo pipefail

cache=${XDG_CACHE_HOME:-$HOME/.cache}/kindsmith
dir=$cache/release-tools-2

if [[ ! -e $dir/.complete ]]; then
  rm -rf "$dir"
  micromamba create -q -y -r "$cache/mamba" -p "$dir/node" --override-channels -c conda-forge \
    nodejs=22 >&2
  npm install --prefix "$dir" --loglevel error --no-audit --no-fund --ignore-scripts \
    @changesets/cli@3.2 pnpm@10 @yarnpkg/cli-dist@4 bun@1 >&2
  # Bun's install script only moves its program to here.
  ln -s "$(echo "$dir"/node_modules/@oven/bun-* | cut -d" " -f1)" "$dir/bun"
  touch "$dir/.complete"
fi
echo "$dir"
