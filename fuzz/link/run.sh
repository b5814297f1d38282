#!/usr/bin/env bash
# Fuzzes the link reader for the given number of seconds. Its corpus and findings go to target/fuzz-link.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=$PWD/target/fuzz-link
npx vite build --logLevel error --config fuzz/link/vite.config.ts
mkdir -p "$out/corpus"
cp tests/browser/v1.link fuzz/link/seed.json public/lessons/*.md "$out/corpus"
cd "$out"
# Jazzer's prebuilt libFuzzer needs glibc 2.38 on Linux. JAZZER names another way to start it.
${JAZZER:-npx --yes @jazzer.js/core@4} build/link.cjs corpus --timeout 10000 -- -max_total_time="${1:-900}" -max_len=16384
