#!/usr/bin/env bash
# Installs what is missing, builds Scree and runs it with these arguments.
set -euo pipefail
root=$(dirname "$(realpath "$0")")
(
  cd "$root"
  source scripts/common.sh
  install_packages "${BUILD_PACKAGES[@]}"
  mapfile -t cuda < <(cuda_options)
  configure release "${cuda[@]}"
  cmake --build --preset release --target scree --parallel "$(nproc)" >&2
)
exec "$root/build/bin/scree" "$@"
