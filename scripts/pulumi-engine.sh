#!/usr/bin/env bash
# Builds the Pulumi CLI and its Kubernetes provider from their Go modules, and prints their folder.
# The first run takes many minutes; later runs use the cache. Needs Go.
set -euo pipefail

cli=3.248.0
provider=v4.0.0-20260115033456-f47bc2d6f199
reported=4.34.2 # The version that the provider reports, which must be that of @pulumi/kubernetes.
dir=${XDG_CACHE_HOME:-$HOME/.cache}/pulumi-engine/$cli-$reported
# Tests run these programs for a minute, which does not earn back the optimizer's time.
quickly="-gcflags=all=-N -l -dwarf=false"

if [[ ! -x $dir/bin/pulumi-resource-kubernetes ]]; then
  rm -rf "$dir"
  mkdir -p "$dir"/{bin,cli,provider}

  cd "$dir/cli"
  go mod init cli
  go get -tool "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi@v$cli"
  go build "$quickly" -ldflags "-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=$cli" \
    -o ../bin/pulumi github.com/pulumi/pulumi/pkg/v3/cmd/pulumi

  # The module's own command embeds generated schemas, which a deployment does not need.
  cd "$dir/provider"
  go mod init provider
  cat >main.go <<GO
package main

import "github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider"

func main() { provider.Serve("kubernetes", "$reported", []byte(\`{"name":"kubernetes"}\`), []byte("{}")) }
GO
  go get "github.com/pulumi/pulumi-kubernetes/provider/v4/pkg/provider@$provider"
  go build "$quickly" -ldflags "-s -w" -o ../bin/pulumi-resource-kubernetes .
fi >&2
echo "$dir/bin"
