foreach(name compare page resume survey)
  add_script_test(${name})
endforeach()
add_script_test(bugs COST 15)
