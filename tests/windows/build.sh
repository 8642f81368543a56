# usage: build.sh BUILD_FOLDER [CMAKE_OPTION...]
# Cross-builds with MinGW. What it makes needs only the DLLs of Windows itself.
. "$(dirname "$0")/../support/display.sh"
cross=$1
shift

exits 0 "$source_folder/demo/windows/libraries" "$cross/libraries"
exits 0 cmake -S "$source_folder" -B "$cross" -G Ninja -DCMAKE_BUILD_TYPE=None \
    --toolchain "$source_folder/demo/windows/mingw.cmake" -DCMAKE_PREFIX_PATH="$cross/libraries" "$@"
exits 0 cmake --build "$cross" --parallel "$(nproc)"

imports() { sed -n 's/.*DLL Name: //p' log | sort -u | xargs; }
exits 0 x86_64-w64-mingw32-objdump -p "$cross/refract.dll"
must test "$(imports)" = 'KERNEL32.dll msvcrt.dll'
must test "$(sed -n 's/^\t\[ *[0-9]*\] \([a-z_]*\)$/\1/p' log)" = refract_get_api
exits 0 x86_64-w64-mingw32-objdump -p "$cross"/refract*.exe
must not logged 'DLL Name: (lib|SDL|glfw)'
