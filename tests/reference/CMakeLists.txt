pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

add_program_test(float LIBRARIES refract_fuzz PkgConfig::MPFR)
add_program_test(openness LIBRARIES refract_fuzz)
add_program_test(generator LIBRARIES refract_fuzz)
add_script_test(random_programs COST 15)
add_script_test(interpreted_programs COST 40 ENVIRONMENT GALLIVM_PERF=nopt)
