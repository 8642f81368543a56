foreach(name compare faults page resume survey)
  add_script_test(${name})
endforeach()
