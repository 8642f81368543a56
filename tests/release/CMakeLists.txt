add_script_test(abi)

# Each release has a folder. Its host sees that release's headers, and nothing else of the project.
file(GLOB releases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(release IN LISTS releases)
  add_executable(host_${release} ${release}/host.c)
  target_include_directories(host_${release} PRIVATE ${release}/include)
  target_link_libraries(host_${release} PRIVATE
    refract_glad refract_warnings PkgConfig::EGL ${CMAKE_DL_LIBS})
  add_script_test(stored.${release}
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/${release} $<TARGET_FILE:host_${release}>)
endforeach()
