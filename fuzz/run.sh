#!/usr/bin/env bash
# Fuzzes one target, starting from the project's fixtures: fuzz/run.sh TARGET [SECONDS]. Needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$1 corpus=fuzz/corpus/$1
mkdir -p "$corpus"
# A target leaves out the seeds that are not of its form.
git ls-files -z tests public | xargs -0 cp --parents --target-directory "$corpus"
# Safe Rust needs no sanitizer, and without one the stable toolchain will do. Tracing comparisons would take
# two thirds of the time.
cargo fuzz run --sanitizer none --debug-assertions --no-trace-compares "$target" "$corpus" -- \
  -max_total_time="${2:-900}" -max_len=8192 -timeout=10 -rss_limit_mb=2048
