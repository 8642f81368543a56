add_library(refract_capture STATIC
  blending.c buffers.c capture.c fixed_state.c formats.c pipeline.c readback.c resources.c target.c
  textures.c vertices.c words.c writer.c)
target_include_directories(refract_capture PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}) # scene_format
target_link_libraries(refract_capture PUBLIC refract_gl PRIVATE refract_warnings)
