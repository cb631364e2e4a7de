#!/usr/bin/env bash
# usage: sanitized.sh BUILD_FOLDER PYTHON
# Runs the tests on a build with sanitizers, and fails on any report, also a daemon's.
set -uo pipefail
build=$(realpath "$1")
reports=$(mktemp -d)
export DOVETAIL_BINARY=$build/bin/dovetail
export ASAN_OPTIONS=log_path=$reports/address
export UBSAN_OPTIONS=log_path=$reports/undefined:print_stacktrace=1
# The libraries are not instrumented, so their own locks cannot be seen.
export TSAN_OPTIONS=log_path=$reports/thread:ignore_noninstrumented_modules=1:atexit_sleep_ms=0

status=0
for program in "$build"/bin/test_*; do "$program" || status=1; done
"$2" -m pytest -q -rs -n 3 -m "not engine" tests/e2e tests/databases || status=1
for report in "$reports"/*; do
  [[ -f $report ]] && cat "$report" && status=1
done
rm -r "$reports"
exit $status
