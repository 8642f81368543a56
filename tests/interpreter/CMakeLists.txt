set(quickly ENVIRONMENT GALLIVM_PERF=nopt)
add_program_test(lookups LIBRARIES refract_fixture m ${quickly} COST 40)

# The default loop limit is more than llvmpipe lets the interpreter's own loop run.
set(declined "declines the pipeline|GL_ARB_sparse_texture")
set(graphics --loop-limit 100 ${SCENES}/graphics ${SCENES}/workarounds)
add_scenes_test(scenes.both ${declined} ${quickly} COST 30 ARGS --interpret ${graphics})
add_scenes_test(scenes.vertex "${declined}|GL_NV_viewport_array2" ${quickly} COST 20
  ARGS --interpret-only vertex ${graphics})
add_scenes_test(scenes.fragment ${declined} ${quickly} COST 30
  ARGS --interpret-only fragment --backend spirv -O0 ${graphics})
