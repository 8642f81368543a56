add_library(refract_probes STATIC probes.c rig.c spirv_probe.c)
target_link_libraries(refract_probes PUBLIC refract_gl PRIVATE refract_warnings)
refract_embed(refract_probes
  probes/common.glsl probes/fragment.glsl probes/values.glsl probes/vertex.glsl)
