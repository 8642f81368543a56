set(tables ${PROJECT_BINARY_DIR}/tables)

add_program_test(write LIBRARIES refract_fuzz ARGS ${tables} PROPERTIES FIXTURES_SETUP tables)
target_sources(tables_write_test PRIVATE hard_operands.c idioms.c)

set(after_writing PROPERTIES FIXTURES_REQUIRED tables)
add_program_test(coverage LIBRARIES refract_fuzz refract_player refract_context
  ARGS ${tables} ${SCENES} ${after_writing})

set(shares 4)
foreach(share RANGE 1 ${shares})
  set(options ${after_writing} COST 30 ARGS ${tables} ${share}/${shares})
  add_script_test(run.optimised-${share} ${options})
  add_script_test(run.unoptimised-${share} THOROUGH ${options} -O0 ENVIRONMENT GALLIVM_PERF=nopt)
endforeach()
add_script_test(run.without-doubles ${after_writing}
  ARGS ${tables}/exact/FPFma32.scene 1/1 --set emulated-doubles=on)
