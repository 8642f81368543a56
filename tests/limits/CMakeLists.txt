foreach(name limits names typing)
  add_program_test(${name} LIBRARIES refract_test_modules)
endforeach()
