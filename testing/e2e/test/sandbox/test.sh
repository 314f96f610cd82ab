#!/bin/sh
# Runs the sandbox's tests with no network but loopback, and with an empty /mnt of their own for the decoys.
# Arguments go to vitest. Needs Linux, root, `unshare`, `ip`, the sandbox's programs, a build and the pinned agents.
set -eu
root=$(cd "$(dirname "$0")/../../../.." && pwd)
cd "$root/testing/e2e"
PATH="$root/node_modules/.bin:$PATH:/usr/sbin:/sbin"
# An ordinary user may have no way to the project or to Node, so they are mounted there too.
exec unshare --net --mount sh -ec '
  ip link set lo up
  mount -t tmpfs -o mode=755 decoys /mnt
  mkdir /mnt/project /mnt/node
  mount --bind "$1" /mnt/project
  mount --bind "$(node -p "path.resolve(process.execPath, \"../..\")")" /mnt/node
  shift
  exec vitest run --project sandbox "$@"' sh "$root" "$@"
