# Other people's GLSL and SPIR-V, as scenes. No GL.
add_library(refract_import STATIC glsl_text.c import.c module.c open.c toy.c uniforms.c varyings.c)
target_include_directories(refract_import SYSTEM PRIVATE ${REFRACT_SPIRV_HEADERS})
target_link_libraries(refract_import PUBLIC refract_scene PRIVATE refract_warnings)

target_sources(refract_import PRIVATE $<IF:$<BOOL:${REFRACT_GLSL}>,compiler.c,absent.c>)
if(REFRACT_GLSL AND WIN32)
  find_package(glslang CONFIG REQUIRED)
  target_link_libraries(refract_import PRIVATE
    glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits stdc++)
elseif(REFRACT_GLSL)
  pkg_check_modules(GLSLANG REQUIRED IMPORTED_TARGET spirv glslang)
  target_link_libraries(refract_import PRIVATE
    PkgConfig::GLSLANG glslang-default-resource-limits stdc++ -lm)
endif()
