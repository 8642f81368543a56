# The one host for Windows. It shares the scene player with the others.
enable_language(RC)
find_package(Threads REQUIRED)
find_path(REFRACT_STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb REQUIRED)
add_compile_definitions(NOGDI NOMINMAX WIN32_LEAN_AND_MEAN)

file(CONFIGURE OUTPUT stb.c
  CONTENT "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb_image_write.h>\n")
add_library(refract_stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.c)
target_include_directories(refract_stb SYSTEM PUBLIC ${REFRACT_STB_INCLUDE})
add_library(PkgConfig::STB ALIAS refract_stb)

add_subdirectory(../common common)
add_subdirectory(../scene scene)
target_sources(refract_common PRIVATE places.c)

add_executable(refract_windows main.c wgl.c resources.rc)
set_target_properties(refract_windows PROPERTIES OUTPUT_NAME refract-wgl)
target_link_libraries(refract_windows PRIVATE refract_player refract_warnings gdi32 opengl32)
target_link_options(refract_windows PRIVATE -static)
add_dependencies(refract_windows refract_plugin)
