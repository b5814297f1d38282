#!/usr/bin/env bash
# Times the command beside the Khronos tools on each binary that it is given. Needs hyperfine and SPIRV-Tools on PATH.
set -euo pipefail
spvlab=${SPVLAB:-$(dirname "$0")/../target/release/spvlab}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

race() {
  hyperfine --shell none --warmup 1 --runs 5 --style none --export-csv "$scratch/times.csv" "$2" "$3"
  awk -F, -v verb="$1" 'NR > 1 { ms[NR] = $7 * 1000 }
    END { printf "  %-12s %8.1f ms   peer %8.1f ms   %5.1fx\n", verb, ms[2], ms[3], ms[3] / ms[2] }' "$scratch/times.csv"
}

for binary in "$@"; do
  echo "$(basename "$binary"), $(wc -c <"$binary") bytes"
  cp "$binary" "$scratch/in.spv"
  race deserialize "$spvlab deserialize $scratch/in.spv -o $scratch/text.mlir" \
    "spirv-dis --raw-id --no-indent $scratch/in.spv -o $scratch/text.spvasm"
  race serialize "$spvlab serialize $scratch/text.mlir -o $scratch/out.spv" "spirv-as $scratch/text.spvasm -o $scratch/out.spv"
  race verify "$spvlab verify $scratch/in.spv" "spirv-val --scalar-block-layout $scratch/in.spv"
done
