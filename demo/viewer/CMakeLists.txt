add_executable(refract_viewer
  canvas.c font.c input.c layer.c listing.c main.c measure.c panels.c picture.c
  renderer.c saving.c show.c sidebar.c viewer.c window_glfw.c window_sdl2.c)
set_target_properties(refract_viewer PROPERTIES OUTPUT_NAME refract-viewer)
refract_embed(refract_viewer canvas.glsl FROM ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(refract_viewer PRIVATE
  refract_player refract_warnings PkgConfig::STB)
if(NOT WIN32)
  pkg_check_modules(VIEWER REQUIRED IMPORTED_TARGET fontconfig glfw3 sdl2)
  target_sources(refract_viewer PRIVATE font_file.c)
  target_link_libraries(refract_viewer PRIVATE PkgConfig::VIEWER)
endif()
add_dependencies(refract_viewer refract_plugin)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/demo/gallery ${PROJECT_BINARY_DIR}/gallery SYMBOLIC)
