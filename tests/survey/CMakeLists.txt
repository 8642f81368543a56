foreach(script survey faults resume compare page)
  add_test(NAME survey.${script} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh)
  set_tests_properties(survey.${script} PROPERTIES
    ENVIRONMENT "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR}")
endforeach()
