# What every host needs on Windows. The libraries are CMake packages, under the names that
# pkg-config's have elsewhere.
enable_language(RC)
add_compile_definitions(NOGDI NOMINMAX WIN32_LEAN_AND_MEAN)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:SHELL:-include ${CMAKE_CURRENT_LIST_DIR}/posix.h>")

find_package(jansson CONFIG REQUIRED)
add_library(PkgConfig::JANSSON ALIAS jansson::jansson)

find_path(REFRACT_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb REQUIRED)
file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
")
add_library(refract_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
target_include_directories(refract_stb SYSTEM PUBLIC ${REFRACT_STB_INCLUDE})
add_library(PkgConfig::STB ALIAS refract_stb)
