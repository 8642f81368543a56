add_library(refract_capture STATIC
  blending.c buffers.c capture.c fixed_state.c formats.c pipeline.c readback.c resources.c target.c
  textures.c vertices.c writer.c)
target_link_libraries(refract_capture PUBLIC refract_gl PRIVATE refract_warnings)
