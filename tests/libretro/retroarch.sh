# The core in RetroArch, driven by real key presses.
. "$(dirname "$0")/../support/display.sh"

mkdir saves shots
cat >settings.cfg <<END
video_driver = "gl"
video_context_driver = "x"
input_driver = "x"
audio_driver = "null"
audio_enable = "false"
midi_driver = "null"
input_joypad_driver = "null"
menu_driver = "rgui"
savefile_directory = "$scratch/saves"
screenshot_directory = "$scratch/shots"
video_fullscreen = "false"
video_scale = "4"
video_smooth = "false"
video_font_enable = "false"
video_gpu_screenshot = "true"
menu_enable_widgets = "false"
pause_nonactive = "false"
quit_press_twice = "false"
config_save_on_exit = "false"
suspend_screensaver_enable = "false"
gamemode_enable = "false"
network_cmd_enable = "false"
END
play() { exec retroarch --verbose --config settings.cfg -L "$BINARIES/refract_libretro.so" "$@"; }
# RetroArch looks at the keyboard once a frame, so a key is held until it has had its effect.
press_until() {
    key=$1
    shift
    xdotool keydown "$key"
    eventually "$@"
    xdotool keyup "$key"
}

quarters a.scene 0.2
start_display 512x512
play a.scene >log 2>&1 &
program=$!
take_window '^RetroArch'
eventually shows 50 50 51 0 0
must shows 200 50 51 255 0
must shows 50 200 51 0 255
eventually shows 200 200 0 0 0
must logged 'pipelines: 1, from the cache: 0, checks passed: 1'

press_until h logged_times 2 'checks passed: 1'

# Going to the full screen destroys the context and makes another.
press_until f logged 'the context has gone'
eventually logged_times 2 'the context is ready'
eventually shows 400 50 51 255 0
must shows 50 400 51 0 255
take_window '^RetroArch'
press_until Escape logged_times 2 'the context has gone'
ends_with 0

# The next session finds its programs in RetroArch's folder for saves.
exits 0 "$BINARIES/refract" cache verify saves/refract/a.scene
must logged '2 entries'
exits 0 play --max-frames=2 a.scene
must logged 'pipelines: 1, from the cache: 1, checks passed: 1'

# Compute, blending and point sprites, on RetroArch's compatibility profile.
stop_display
start_display 960x540
sed -i 's/^video_scale.*/video_scale = "1"/' settings.cfg
galaxy=$source_folder/demo/gallery/galaxy.scene
exits 0 play --max-frames=1 --max-frames-ss --max-frames-ss-path=played.png "$galaxy"
exits 0 "$BINARIES/refract" run --png . "$galaxy"
must test "$(look played.png size)" = '960 540'
must test "$(look played.png differ galaxy.png)" = 0

echo 'scene 1
bufer b 4' >bad.scene
exits 1 play bad.scene
must logged 'bad.scene:2: '
