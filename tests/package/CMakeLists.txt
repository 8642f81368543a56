if(NOT REFRACT_INSTALL OR NOT TARGET refract_viewer OR NOT TARGET refract_libretro)
  return()
endif()
foreach(name installed fetched)
  add_test(NAME package.${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(package.${name} PROPERTIES
    ENVIRONMENT "${REFRACT_ON_LLVMPIPE};BINARIES=${PROJECT_BINARY_DIR}" TIMEOUT 1200)
endforeach()
