#!/usr/bin/env bash
# Times the command beside the Khronos tools on each binary that it is given, and finds its peak memory.
# Needs hyperfine, GNU time and SPIRV-Tools on PATH.
set -euo pipefail
spvlab=$(realpath "${SPVLAB:-$(dirname "$0")/../target/release/spvlab}")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# race TITLE OUR_ARGUMENTS PEER_COMMAND
race() (
  cd "$scratch"
  hyperfine --shell none --warmup 1 --runs 10 --style none --export-csv times.csv "'$spvlab' $2" "$3" 2>/dev/null
  # shellcheck disable=SC2086
  command time --format %M --output peak.txt "$spvlab" $2
  awk -F, -v title="$1" -v peak="$(<peak.txt)" -v size="$(wc -c <in.spv)" 'NR > 1 { ms[NR] = $7 * 1000 } END {
    printf "  %-14s %7.1f ms   peer %7.1f ms   %5.1fx   peak %5.1f MB, %5.1fx the binary\n",
      title, ms[2], ms[3], ms[3] / ms[2], peak * 1024 / 1e6, peak * 1024 / size }' times.csv
)

for binary in "$@"; do
  echo "$(basename "$binary"), $(wc -c <"$binary") bytes"
  cp "$binary" "$scratch/in.spv"
  race deserialize "deserialize in.spv -o text.mlir" "spirv-dis --raw-id --no-indent in.spv -o raw.spvasm"
  race serialize "serialize text.mlir -o out.spv" "spirv-as raw.spvasm -o out.spv"
  race verify "verify in.spv" "spirv-val --scalar-block-layout in.spv"
  race "to assembly" "deserialize --assembly in.spv -o text.spvasm" "spirv-dis in.spv -o text.spvasm"
  race "from assembly" "serialize --no-verify raw.spvasm -o out.spv" "spirv-as raw.spvasm -o out.spv"
done
