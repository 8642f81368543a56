# Installs the cross-build that $1 names, and starts Wine with a display. It follows display.sh.
# shellcheck disable=SC2154 # display.sh sets $scratch
cross=$1
tools="$scratch/Réfract 1/bin"
exits 0 cmake --install "$cross" --prefix "$tools/.."

# A prefix of its own, which offers to download nothing.
export WINEPREFIX="$scratch/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 MESA_SHADER_CACHE_DISABLE=false MESA_SHADER_CACHE_DIR="$scratch/mesa"
unset REFRACT_DRIVER
trap 'wineserver -k || true; wineserver -w; clean_up' EXIT
start_display 1024x640
mkdir wine
wineserver -p60
exits 0 wineboot

# faulty COMMAND...: on a driver with the bugs in $bugs. Call it in a subshell.
faulty() {
    export REFRACT_PLUGIN="Z:$cross/librefract_faulty.dll" REFRACT_FAULTS="${bugs:-miscompile-glsl}"
    "$@"
}
