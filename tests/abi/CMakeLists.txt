foreach(name arguments binding builder cache cache_cap cache_damage cache_migration cache_modules
             environment loss memory queue queue_growth reflection sampler sharing state threads)
  add_program_test(${name} LIBRARIES refract_fixture)
endforeach()
target_sources(abi_cache_migration_test PRIVATE ${PROJECT_SOURCE_DIR}/demo/cli/old_entry.c)
add_program_test(at_once LIBRARIES refract_fixture ENVIRONMENT GALLIVM_PERF=nopt COST 20)
add_program_test(pacing LIBRARIES refract_fixture ENVIRONMENT GALLIVM_PERF=nopt COST 10)
add_program_test(device LIBRARIES refract_fixture PkgConfig::EGL)

add_custom_command(OUTPUT de_DE/LC_NUMERIC
  COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE VERBATIM)
target_sources(abi_environment_test PRIVATE de_DE/LC_NUMERIC)
target_compile_definitions(abi_environment_test PRIVATE LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

add_script_test(thread_sanitizer COST 20
  ARGS ${CMAKE_CURRENT_BINARY_DIR}/thread_sanitizer -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER})
