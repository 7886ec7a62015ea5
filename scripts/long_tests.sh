# shellcheck shell=bash
# The part of ./test.sh that --long adds.

ctest --test-dir build --output-on-failure --tests-regex '^Long'

echo "== AddressSanitizer and UndefinedBehaviorSanitizer"
configure asan
cmake --build --preset asan --parallel "$jobs"
fixed_addresses ctest --test-dir build/asan --output-on-failure --parallel "$jobs" --exclude-regex 'Gpu|^LongScenes'

echo "== A build with no CUDA"
configure cpu
cmake --build --preset cpu --target scree --parallel "$jobs"
hash_from() { "$1" run mixed-512 --steps 300 | grep -o '"hash".*'; }
[[ $(hash_from build/cpu/bin/scree) == "$(hash_from build/bin/scree)" ]]

if command -v compute-sanitizer >/dev/null && nvidia-smi >/dev/null 2>&1; then
  for tool in memcheck racecheck synccheck; do
    compute-sanitizer --tool "$tool" --error-exitcode 1 build/bin/scree run mixed-512 --backend cuda --steps 100 --mirror
  done
else
  echo "== compute-sanitizer: skipped, because there is no GPU"
fi
echo "The long suite passed."
