find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

# The tests run on Mesa's software drivers, so that they give the same result on every machine.
set(REFRACT_ON_LLVMPIPE REFRACT_DRIVER=llvmpipe)
set(REFRACT_ON_ZINK REFRACT_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1)

foreach(part unit abi release reference reduce limits fuzz cli survey scenes spirv
             capture viewer libretro package windows)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
