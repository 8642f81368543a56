foreach(pass lower loose dead_code retype keep_bits lockstep unroll vectorise pack_variables reroll functions
             steps trim_cbufs gather_info drop_opaque)
  add_script_test(${pass})
endforeach()
add_script_test(dump)
add_script_test(budget)
add_program_test(core LIBRARIES refract_compiler)
