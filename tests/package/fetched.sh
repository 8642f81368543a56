# FetchContent from a local repository. It has neither demo nor tests, so the plugin builds alone.
# shellcheck source=../support/display.sh
. "$(dirname "$0")/consumer/set_up.sh"

mkdir repository
for part in CMakeLists.txt LICENSE glsl_templates include plugin; do
    cp -r "$source_folder/$part" repository
done
exits 0 git -C repository init --initial-branch=main
exits 0 git -C repository add .
exits 0 git -C repository -c user.name=test -c user.email=test@localhost commit -m Refract

exits 0 cmake -S consumer -B built -G Ninja -DREFRACT_URL="file://$scratch/repository"
must not grep -Eqi 'glfw|sdl2|^EGL_' built/CMakeCache.txt
exits 0 cmake --build built
exits 0 readelf --dynamic built/librefract.so
must logged 'NEEDED.*libc\.so'
must test "$(grep NEEDED log | grep -Evc 'lib[cm]\.so')" = 0
cd built
draws ./emulator
