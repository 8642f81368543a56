# Cross-builds for 64-bit Windows: cmake -B build-windows --toolchain demo/windows/mingw.cmake
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# xxHash, SPIR-V's numbers and stb are headers alone, so the build machine's serve. They come last,
# where they cannot hide the target's C library.
set(CMAKE_C_FLAGS_INIT "-idirafter /usr/include")
set(CMAKE_INCLUDE_PATH /usr/include)
