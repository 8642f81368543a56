. "$(dirname "$0")/../support/checks.sh"

export LIBGL_ALWAYS_SOFTWARE=1
exits 0 drivers
has out '^egl[0-9]+ +software +llvmpipe'
has out '^llvmpipe +software +llvmpipe .*OpenGL 4\.[56]'
has out '^zink +software +zink'

# The option wins over the environment, in any letter case.
exits 0 info --driver Zink
has out '^  renderer +zink'

# A driver that is out of reach is an error, and no other stands in for it.
export VK_ICD_FILENAMES=/nonexistent VK_DRIVER_FILES=/nonexistent
exits 1 info --driver zink
has err "'zink' gives no .*mesa-vulkan-drivers"
exits 0 drivers
lacks out zink

export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent
exits 1 drivers
has err "'llvmpipe' gives no"
