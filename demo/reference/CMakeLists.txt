# The interpreter that drivers are compared with. No GL.
add_library(refract_reference STATIC
  access.c approximate.c atomic.c bounds.c executor.c float.c ieee.c integer.c machine.c memory.c
  move.c operation.c program.c pure.c sample.c signature.c texel.c texture.c undefined.c
  value.c warp.c)
target_link_libraries(refract_reference PUBLIC refract_scene PRIVATE refract_warnings)
