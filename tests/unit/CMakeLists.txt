set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name builder reflection)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE refract_bed)
  add_test(NAME unit.${name} COMMAND test_${name})
  set_tests_properties(unit.${name} PROPERTIES ENVIRONMENT "${REFRACT_ON_LLVMPIPE}")
endforeach()

add_test(NAME unit.optimiser COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/optimiser.sh)
set_tests_properties(unit.optimiser PROPERTIES ENVIRONMENT "BINARIES=${PROJECT_BINARY_DIR}")
