find_path(REFRACT_LIBRETRO_INCLUDE libretro.h PATH_SUFFIXES libretro-common REQUIRED)

add_library(refract_libretro MODULE absent.c core.c game.c)
set_target_properties(refract_libretro PROPERTIES PREFIX "")
target_include_directories(refract_libretro SYSTEM PRIVATE ${REFRACT_LIBRETRO_INCLUDE})
# Where RetroArch looks. Debian names the architecture there, whatever the prefix.
set(core_folder ${CMAKE_INSTALL_LIBDIR}/libretro)
if(CMAKE_INSTALL_LIBDIR STREQUAL lib AND CMAKE_LIBRARY_ARCHITECTURE)
  set(core_folder lib/${CMAKE_LIBRARY_ARCHITECTURE}/libretro)
endif()
set(REFRACT_CORE_FOLDER ${core_folder} CACHE INTERNAL "")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY ${core_folder} OUTPUT_VARIABLE to_plugin)
target_compile_definitions(refract_libretro PRIVATE
  REFRACT_RELEASE="${PROJECT_VERSION}" FROM_CORE_TO_PLUGIN="${to_plugin}")
target_link_libraries(refract_libretro PRIVATE refract_player refract_warnings)
add_dependencies(refract_libretro refract_plugin)
configure_file(refract_libretro.info.in ${PROJECT_BINARY_DIR}/refract_libretro.info @ONLY)
