function(add_reduce_test name)
  add_test(NAME reduce.${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(reduce.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR};MESA_SHADER_CACHE_DISABLE=true;${ARGN}")
endfunction()

add_reduce_test(large)
add_reduce_test(sides)

# Debian's piglit takes 2 GB, so only CI installs it.
find_program(PIGLIT_SHADER_RUNNER shader_runner
  PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/piglit/bin)
if(PIGLIT_SHADER_RUNNER)
  add_reduce_test(piglit SHADER_RUNNER=${PIGLIT_SHADER_RUNNER})
endif()
