#!/usr/bin/env bash
# Checks format and lint. Needs the packages that ./test.sh installs.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."
source scripts/common.sh
install_packages clang-format clang-tidy shellcheck python3-venv

scripts/check_layers.sh
folders=(platform engine scenes render app examples tests)
find "${folders[@]}" \( -name '*.h' -o -name '*.cpp' -o -name '*.cuh' -o -name '*.cu' \) -print0 |
  xargs -0 clang-format --dry-run --Werror
shellcheck --external-sources --check-sourced run.sh test.sh .ci/run scripts/{lint,check_layers,packaging_tests,make_gallery}.sh

if [[ ! -x build/ruff/bin/ruff ]]; then  # Debian 12 has no package of it.
  python3 -m venv build/ruff
  build/ruff/bin/pip install --quiet --disable-pip-version-check 'ruff==0.8.*'
fi
build/ruff/bin/ruff check --quiet --no-cache tests

# Most of clang-tidy's time goes on libraries' headers, so it reads each target as one file.
mapfile -t cuda < <(cuda_options)
configure release -B build/lint "${cuda[@]}" -DSCREE_TESTS=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
cmake --build build/lint --target scree_glad >/dev/null
# It cannot parse current CUDA, so it sees the stages through the CPU backend, and nvcc's warnings are errors.
run-clang-tidy -p build/lint -quiet -j "$(nproc)" "^$PWD/($(IFS='|' && echo "${folders[*]}"))/.*\.cpp$" '/Unity/.*\.cxx$' 2>&1 |
  sed 's/\x1b\[[0-9;]*m//g' | { grep -vE 'warnings? generated|^clang-tidy|^$' || true; }
echo "Format and lint are clean."
