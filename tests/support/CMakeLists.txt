add_subdirectory(faulty)

add_library(refract_fixture STATIC fixture.c samples.c caches.c snapshot.c)
target_include_directories(refract_fixture PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(refract_fixture PUBLIC PLUGIN="$<TARGET_FILE:refract_plugin>")
target_link_libraries(refract_fixture
  PUBLIC refract_context refract_faulty_gl PRIVATE refract_warnings PkgConfig::CMOCKA)

add_library(refract_test_modules STATIC modules.c)
target_include_directories(refract_test_modules PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(refract_test_modules PUBLIC refract_common PRIVATE refract_warnings)

add_executable(look look.c)
target_link_libraries(look PRIVATE refract_common refract_warnings PkgConfig::STB)
