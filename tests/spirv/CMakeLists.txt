set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(scenes ${PROJECT_SOURCE_DIR}/tests/scenes)
set(refract $<TARGET_FILE:refract_cli>)

add_executable(backend_test backend_test.c)
target_link_libraries(backend_test PRIVATE limits_modules refract_warnings PkgConfig::CMOCKA)
add_test(NAME spirv.backend COMMAND backend_test)

add_executable(sharing_test sharing_test.c)
target_link_libraries(sharing_test PRIVATE refract_bed)
add_test(NAME spirv.sharing COMMAND sharing_test)
set_tests_properties(spirv.sharing PROPERTIES ENVIRONMENT "${REFRACT_ON_LLVMPIPE}")

add_test(NAME spirv.form COMMAND sh ${here}/form.sh)
set_tests_properties(spirv.form PROPERTIES ENVIRONMENT BINARIES=${PROJECT_BINARY_DIR})

# The long way round everything. One remedy is left off, as it refuses a scene.
set(fallbacks -O0 --accuracy exact --set faults=on --set spirv-feedback=off)
add_test(NAME spirv.valid.extensions
  COMMAND ${here}/validate.sh ${refract} ${scenes} --set extensions=on --set faults=off)
add_test(NAME spirv.valid.fallbacks
  COMMAND ${here}/validate.sh ${refract} ${scenes} --raw --allow-degraded ${fallbacks})
add_test(NAME spirv.valid.gallery
  COMMAND ${here}/validate.sh ${refract} ${PROJECT_SOURCE_DIR}/demo/gallery --set extensions=on)

# tests/scenes runs them all in SPIR-V the usual way.
set(lacked "GL_(NV_viewport_array2|EXT_shader_image_load_formatted|ARB_sparse_texture)")
add_test(NAME spirv.scenes.fallbacks
  COMMAND sh ${scenes}/run.sh ${lacked} ${refract} run --backend spirv --separable ${fallbacks}
          ${scenes})
set_tests_properties(spirv.scenes.fallbacks PROPERTIES ENVIRONMENT "${REFRACT_ON_LLVMPIPE}")
add_test(NAME spirv.scenes.zink
  COMMAND sh ${scenes}/run.sh spirv-feedback ${refract} run --backend spirv
          ${scenes}/graphics/feedback ${scenes}/graphics/fragment ${scenes}/compute/atomic)
set_tests_properties(spirv.scenes.zink PROPERTIES ENVIRONMENT "${REFRACT_ON_ZINK}")

# A benchmark, which no test runs.
add_executable(emitting emitting.c)
target_link_libraries(emitting PRIVATE refract_common refract_compiler refract_warnings)
target_link_options(emitting PRIVATE LINKER:--wrap=glsl_emit,--wrap=spirv_emit)
