set(quickly ENVIRONMENT GALLIVM_PERF=nopt)
foreach(file arrays.comp assembled.spvasm atomics.comp functions.comp nan.spvasm narrow.comp subgroups.comp
             wide.comp)
  cmake_path(GET file STEM name)
  add_script_test(programs.${name} ARGS ${file} ${quickly})
endforeach()
add_script_test(random_flow ${quickly} COST 20)
add_script_test(refusals)
add_program_test(call LIBRARIES refract_fixture refract_import refract_test_modules)
