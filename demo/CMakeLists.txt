# The hosts. None links the plugin: each loads it with dlopen.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET egl)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)

add_subdirectory(common)
add_subdirectory(scene)
foreach(part reference fuzz reduce minimal cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
