# thread_sanitizer.sh BUILD_FOLDER [CMAKE_OPTION...]: threads_test.c under ThreadSanitizer. The
# plugin must be instrumented too, so this takes a build of its own.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
build=$1
shift

cmake -S "$here/../.." -B "$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS=-fsanitize=thread "$@"
cmake --build "$build" --target abi_threads_test
TSAN_OPTIONS="suppressions='$here/thread_sanitizer.txt'" "$build/tests/abi/threads_test"
