#!/usr/bin/env bash
# Finds the peak memory of a round trip of each binary that it is given, and fails if one passes the goal.
# Needs GNU time on PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
# Measure it as installed. Linux maps a file that has just been linked in larger pieces, and counts them as resident.
spvlab=$scratch/spvlab
cp "${SPVLAB:-$(dirname "$0")/../target/release/spvlab}" "$spvlab"

# The greatest of five runs, in KiB: how the threads take turns decides how closely the heap is packed.
peak() {
  for _ in 1 2 3 4 5; do command time --format %M "$spvlab" "$@" 2>&1; done | sort -n | tail -1
}

for binary in "$@"; do
  echo "$(basename "$binary" .spv) $(wc -c <"$binary") $(peak deserialize "$binary" -o "$scratch/text.mlir")" \
    "$(peak serialize "$scratch/text.mlir" -o "$scratch/out.spv")"
done | awk '{ there = $3 * 1024 / $2; back = $4 * 1024 / $2; over += there > 20 || back > 20 || !there || !back
  printf "  %-32s deserialize %4.1fx   serialize %4.1fx\n", $1, there, back }
  END { print over + 0, "of", NR, "take over 20 times the binary"; exit over > 0 }'
