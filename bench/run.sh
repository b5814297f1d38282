#!/usr/bin/env bash
# Builds everything and runs every benchmark: bench/run.sh [LARGE.spv]. See docs/performance.md for what it needs.
set -euo pipefail
large=$(realpath "${1:-/usr/lib/clc/spirv64-mesa3d-.spv}")
cd "$(dirname "$0")/.."
inputs=target/bench
mkdir -p "$inputs"
bench/shader.sh 50 "$inputs/small-shader.spv"
bench/shader.sh 500 "$inputs/middling-shader.spv"
bench/shader.sh 1200 "$inputs/large-shader.spv"
bench/shader.sh 530 "$inputs/middling-function.spv" one-function
bench/shader.sh 1270 "$inputs/large-function.spv" one-function
bench/shader.sh 225 "$inputs/middling-debug.spv" functions -gVS
bench/shader.sh 550 "$inputs/large-debug.spv" functions -gVS

cargo build --quiet --release
cargo build --quiet --profile quick --package spvlab-growth
cargo run --quiet --profile quick --package spvlab-growth --example megabyte "$inputs/shapes"
cargo build --quiet --release --package spvlab-run --features gpu --example interpreter_speed
npm run --silent build >/dev/null

echo "== The command"
bench/command.sh "$large" "$inputs"/{large,middling}-{shader,function,debug}.spv "$inputs/small-shader.spv"
echo "== The page"
npm run --silent bench -- "$large" "$inputs/small-shader.spv"
echo "== The interpreter"
target/release/examples/interpreter_speed tests/browser/kernels/tiled-matmul.spv
echo "== Growth"
target/quick/spvlab-growth
echo "== Memory"
bench/memory.sh "$inputs"/shapes/*.spv
