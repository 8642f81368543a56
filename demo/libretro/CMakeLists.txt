find_path(REFRACT_LIBRETRO_INCLUDE libretro.h PATH_SUFFIXES libretro-common REQUIRED)

add_library(refract_libretro MODULE absent.c core.c game.c)
set_target_properties(refract_libretro PROPERTIES PREFIX "")
target_include_directories(refract_libretro SYSTEM PRIVATE ${REFRACT_LIBRETRO_INCLUDE})
target_compile_definitions(refract_libretro PRIVATE REFRACT_RELEASE="${PROJECT_VERSION}")
target_link_libraries(refract_libretro PRIVATE refract_player refract_warnings)
add_dependencies(refract_libretro refract_plugin)
configure_file(refract_libretro.info.in ${PROJECT_BINARY_DIR}/refract_libretro.info @ONLY)
