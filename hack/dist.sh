#!/usr/bin/env bash
# Usage: dist.sh DIR VERSION OS/ARCH...
# Writes an archive of the CLI for each platform, the Helm chart, and their checksums.
set -euo pipefail
cd "$(dirname "$0")/.."
out=$1 version=$2
shift 2

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out"
cp -R LICENSE README.md docs monitoring "$stage"
ln -s holdfast "$stage/kubectl-holdfast"

archives=()
for platform in "$@"; do
	GOOS=${platform%/*} GOARCH=${platform#*/} go build -o "$stage/holdfast" \
		-ldflags "-s -w -X github.com/hcp-holdfast/holdfast/cmd/version.release=$version" ./cmd/holdfast
	archives+=("holdfast_${version}_${platform/\//_}.tar.gz")
	tar -czf "$out/${archives[${#archives[@]} - 1]}" -C "$stage" holdfast kubectl-holdfast LICENSE README.md docs monitoring
done
archives+=("holdfast-chart_$version.tgz")
tar -czhf "$out/holdfast-chart_$version.tgz" -C charts holdfast

cd "$out"
sha256sum "${archives[@]}" > checksums.txt
cat checksums.txt
