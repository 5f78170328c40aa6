#!/usr/bin/env bash
# Every case of docs/performance.md. It takes about an hour, 40 GB of disk, micromamba, and root for its last case.
set -euo pipefail

snapshots() { bin/bench --store seaweedfs --revisions 0 --segments 0 --extract 0 --fleet 0 "$@"; }

bin/bench --store seaweedfs
snapshots --sizes 6000 --runs 3
snapshots --sizes 6,600 --store azurite --runs 3
snapshots --sizes 6,600 --slow-link --runs 3
snapshots --sizes 200 --data apiserver
snapshots --sizes 600 --data fragmented --runs 3
snapshots --sizes 600 --data random --runs 3
snapshots --sizes 6,600 --pods 3 --runs 3
