# usage: wine.sh BUILD_FOLDER [CMAKE_OPTION...]
# Cross-builds with MinGW, installs, and plays scenes through the DLL under Wine.
. "$(dirname "$0")/../support/display.sh"
cross=$1
shift

exits 0 cmake -S "$source_folder" -B "$cross" -G Ninja -DCMAKE_BUILD_TYPE=None \
    --toolchain "$source_folder/demo/windows/mingw.cmake" "$@"
exits 0 cmake --build "$cross"
exits 0 cmake --install "$cross" --prefix tree

exits 0 x86_64-w64-mingw32-objdump -p tree/bin/refract.dll
must test "$(sed -n 's/.*DLL Name: //p' log | sort | xargs)" = 'KERNEL32.dll msvcrt.dll'
must test "$(sed -n 's/^\t\[ *[0-9]*\] \([a-z_]*\)$/\1/p' log)" = refract_get_api

# A prefix of its own, which offers to download nothing.
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR="$scratch/mesa"
trap 'wineserver -k || true; wineserver -w; clean_up' EXIT
host() { wine tree/bin/refract-wgl.exe "$@"; }
start_display 1024x640
mkdir wine
wineserver -p60

quarters 'più 场景.scene' 0.2
exits 0 host --screenshot shot.png --cache 'più 缓存\below' 'più 场景.scene'
must logged ', 4\.[56] \(Core Profile\)'
must logged '^PASS più 场景.scene \(0 of 2 pipelines from the cache'
must has shot.png 10 10 1 1 51 0 0
must has shot.png 200 200 1 1 51 255 255
exits 0 host --frames 1 --cache 'più 缓存\below' 'più 场景.scene'
must logged '\(1 of 2 pipelines from the cache'
# What Windows stored, Linux reads.
exits 0 "$BINARIES/refract" cache verify 'più 缓存/below'
must logged '1 entr'

# On the screen, with a pipeline from the thread that compiles, until a real key ends it.
wine tree/bin/refract-wgl.exe 'più 场景.scene' >log 2>&1 &
program=$!
eventually has "$screen" 0 0 1024 640 51 0 255
eventually not has "$screen" 0 0 1024 640 51 255 255
eventually find_window 'scene$'
xdotool windowfocus --sync "$window" key Escape
ends_with 0

scenes=tree/share/refract
for emitter in '' --spirv; do
    exits 0 host --frames 1 $emitter $scenes/scenes/edges/*.scene $scenes/gallery/sunset.scene
    must not logged '^SKIP'
    must logged_times 24 '^PASS'
done

sed -i 's/^expect.*/expect color 0 0 1 1 1 1 1 */' 'più 场景.scene'
exits 1 host --frames 1 'più 场景.scene'
must logged '^FAIL'
