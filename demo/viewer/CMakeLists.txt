add_executable(refract_viewer
  backstage.c canvas.c code.c controls.c font.c input.c layer.c listing.c lists.c main.c measure.c
  panels.c panes.c picture.c renderer.c saving.c sheets.c show.c sidebar.c status.c toolbar.c view.c
  view_tables.c viewer.c window_glfw.c window_sdl2.c)
set_target_properties(refract_viewer PROPERTIES OUTPUT_NAME refract-viewer)
refract_embed(refract_viewer canvas.glsl FROM ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(refract_viewer PRIVATE
  refract_import refract_player refract_warnings PkgConfig::STB)
if(NOT WIN32)
  pkg_check_modules(VIEWER REQUIRED IMPORTED_TARGET fontconfig glfw3 sdl2)
  target_sources(refract_viewer PRIVATE font_file.c)
  target_link_libraries(refract_viewer PRIVATE PkgConfig::VIEWER)
endif()
add_dependencies(refract_viewer refract_plugin)

file(CREATE_LINK ${PROJECT_SOURCE_DIR}/demo/gallery ${PROJECT_BINARY_DIR}/gallery SYMBOLIC)
