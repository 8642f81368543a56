set(tables ${PROJECT_BINARY_DIR}/tables)

add_program_test(write LIBRARIES refract_fuzz ARGS ${tables} PROPERTIES FIXTURES_SETUP tables)
target_sources(tables_write_test PRIVATE hard_operands.c idioms.c)

set(after_writing PROPERTIES FIXTURES_REQUIRED tables)
add_program_test(coverage LIBRARIES refract_fuzz refract_player refract_context
  ARGS ${tables} ${SCENES} ${after_writing})
foreach(folder atomic convert exact float idioms integer move)
  add_script_test(run.${folder}.optimised ARGS ${tables}/${folder} ${after_writing})
  add_script_test(run.${folder}.unoptimised ARGS -O0 ${tables}/${folder} ${after_writing})
endforeach()
