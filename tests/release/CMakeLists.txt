set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(environment "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR}")

add_test(NAME release.abi COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/abi.sh)
set_tests_properties(release.abi PROPERTIES ENVIRONMENT "${environment}")

# Each release has a folder. Its host sees that release's headers, and nothing else of the project.
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
file(GLOB releases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(release IN LISTS releases)
  add_executable(host_${release} ${release}/host.c)
  target_include_directories(host_${release} PRIVATE ${release}/include)
  target_link_libraries(host_${release} PRIVATE
    refract_glad refract_warnings PkgConfig::EGL ${CMAKE_DL_LIBS})
  add_test(NAME release.${release} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/stored.sh
    ${CMAKE_CURRENT_SOURCE_DIR}/${release} $<TARGET_FILE:host_${release}>)
  set_tests_properties(release.${release} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
