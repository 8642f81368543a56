# The .deb and the tarball, each used from where it lands.
# shellcheck source=../support/display.sh
. "$(dirname "$0")/consumer/set_up.sh"

exits 0 cpack --config "$BINARIES/CPackConfig.cmake" -B packages
deb=$(echo packages/refract_*.deb)
exits 0 dpkg-deb --field "$deb" Depends
for package in libc6 libegl1 libglfw3 libsdl2; do
    must logged "$package"
done

# Into a root of its own, as only a user may change the machine. All that is left undone is ldconfig.
mkdir -p root/var/lib/dpkg
exits 0 env PATH="$PATH:/usr/sbin:/sbin" dpkg --root="$scratch/root" --log="$scratch/dpkg.log" \
    --force-not-root --unpack "$deb"
must test -f "root$(sed -n 's/^libretro_directory = "\(.*\)"/\1/p' /etc/retroarch.cfg)/refract_libretro.so"
exits 0 desktop-file-validate root/usr/share/applications/refract-viewer.desktop
must not logged .
for page in root/usr/share/man/man1/*; do
    exits 0 man --warnings -l "$page"
    must not logged 'warning:'
done
exits 0 man -l root/usr/share/man/man1/refract-cache-prune.1
must logged '^ +--unused-days N$'
for page in root/usr/share/doc/refract/README.md root/usr/share/doc/refract/docs/*.md; do
    # shellcheck disable=SC2013 # a link has no spaces
    for link in $(grep -oE '\]\([^ )#:]+[)#]' "$page" | tr -d ']()#'); do
        must test -e "$(dirname "$page")/$link"
    done
done

# completes WORDS TYPED...
completes() {
    # shellcheck disable=SC2016 # bash expands them
    exits 0 bash -c '. root/usr/share/bash-completion/completions/refract
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _refract; echo "${COMPREPLY[@]}"' "$@"
    must test "$(cat log)" = "$1"
}
completes 'reduce run' root/usr/bin/refract r
completes prune root/usr/bin/refract cache p
completes '--import --interpret --interpret-only' root/usr/bin/refract run a.scene --i
completes 'exact fast' root/usr/bin/refract translate --accuracy ''
completes '' root/usr/bin/refract run --png ''
completes sdl2 root/usr/bin/refract-viewer --window = s
exits 0 cmake -S consumer -B built -G Ninja -DCMAKE_PREFIX_PATH="$scratch/root/usr"
must grep -q "^Refract_DIR:PATH=$scratch/root/usr/" built/CMakeCache.txt
exits 0 cmake --build built
(
    cd built
    draws ./emulator
    draws_early interpreted '255 102 51' ./emulator
    # The interpreter's binaries lie beside those of the two stages.
    must test "$(find cache/binaries -type f | wc -l)" -gt 2
)

tar -xzf packages/refract-*.tar.gz
mv refract-* 'moved tree'
tree="$scratch/moved tree"
exits 0 "$tree/bin/refract" run --no-skips "$tree/share/refract/scenes/edges/phi-swap.scene"
start_display 320x180
exits 0 "$tree/bin/refract-viewer" --size 320x180 --frames 1
must logged '^sunset.scene: pass'
must test -f "$tree/share/libretro/info/refract_libretro.info"
must test -f "$tree/share/doc/refract/docs/abi.md"
exits 0 "$BINARIES/tests/libretro/core_test" "$(find "$tree" -name refract_libretro.so)"

mv "$tree" moved
PKG_CONFIG_PATH=$(dirname "$(find "$scratch/moved" -name refract.pc)")
export PKG_CONFIG_PATH
# The guide also serves a host that does not draw at once.
sed -i '/REFRACT_DEVICE_DRAW_AT_ONCE/d' consumer/adapting.inc
# shellcheck disable=SC2046 # a list of options
exits 0 c++ -std=c++17 consumer/main.cpp -o emulator $(pkg-config --cflags --libs refract opengl egl)
draws ./emulator "$(pkg-config --variable=plugin refract)"
draws_early waiting '0 0 0' ./emulator "$(pkg-config --variable=plugin refract)"
