# They are thorough, as the first downloads and builds the libraries.
set(cross ${CMAKE_CURRENT_BINARY_DIR}/cross)
add_script_test(build THOROUGH COST 300 ARGS ${cross} -DREFRACT_WERROR=${REFRACT_WERROR}
  PROPERTIES FIXTURES_SETUP windows TIMEOUT 1800)
foreach(name tools whole_way)
  add_script_test(${name} THOROUGH COST 100 ARGS ${cross} PROPERTIES FIXTURES_REQUIRED windows)
endforeach()
