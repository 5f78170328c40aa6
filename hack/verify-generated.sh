#!/bin/sh
# Usage: verify-generated.sh TOOLS_DIR GENERATED_PATH...
# Runs "make generate" in a copy of the source tree and compares the results, so the tree itself is never written to.
set -eu

tools=$1
shift
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT

for entry in *; do
	[ "$entry" = bin ] || cp -R "$entry" "$copy"
done
make --silent --no-print-directory -C "$copy" -f hack/generate.mk --assume-old=generators TOOLS="$tools" generate

status=0
for path; do
	diff -ru "$path" "$copy/$path" || status=1
done
[ "$status" = 0 ] || echo 'Generated files are out of date: run "make generate".' >&2
exit "$status"
