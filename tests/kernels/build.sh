#!/bin/sh
# Rebuilds the binaries here from their sources, plain and optimized. Needs glslang, spirv-opt and slangc.
set -e
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- *.comp *.slang
for source; do
    name=${source%.*}
    case $source in
    *.comp) glslang --quiet --target-env vulkan1.2 "$source" -o "$name.spv" ;;
    *.slang) slangc "$source" -target spirv -entry main -O0 -o "$name.spv" ;;
    esac
    spirv-opt -O "$name.spv" -o "$name.optimized.spv"
done
