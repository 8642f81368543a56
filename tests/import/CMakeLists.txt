set(quickly ENVIRONMENT GALLIVM_PERF=nopt)
# The SPIR-V of nan-algebra and faults does not ask for NaNs to be kept, so a reader need not.
add_program_test(round_trip.scenes LIBRARIES refract_context refract_fuzz refract_player COST 30
  ${quickly} ARGS ${SCENES} ${GALLERY}
  !${SCENES}/workarounds/nan-algebra.scene !${GALLERY}/faults.scene)
add_program_test(round_trip.programs COST 20 ${quickly} ARGS --programs 60)
add_program_test(cache LIBRARIES refract_fixture refract_import)
add_scenes_test(scenes.imported ^$ ARGS --import ${CMAKE_CURRENT_SOURCE_DIR})
add_scenes_test(scenes.plain ^$ ARGS ${CMAKE_CURRENT_SOURCE_DIR}/gl)
add_script_test(files)
add_script_test(forms)
add_script_test(toys)
