foreach(name large piglit report sides)
  add_script_test(${name} COST 20 ENVIRONMENT MESA_SHADER_CACHE_DISABLE=true)
endforeach()
