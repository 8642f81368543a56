add_program_test(backend LIBRARIES refract_test_modules)
add_program_test(sharing LIBRARIES refract_fixture)
add_script_test(form)

set(refract $<TARGET_FILE:refract_cli>)
# Framebuffer fetch and the interlock have no SPIR-V form.
add_script_test(validate.extensions ARGS ${refract} ${SCENES} --allow-degraded --set extensions=on
  --set faults=off)
add_script_test(validate.gallery ARGS ${refract} ${GALLERY} --set extensions=on)
# Every fallback and workaround at once, but for the three that refuse a scene.
add_script_test(validate.fallbacks ARGS ${refract} ${SCENES} --raw --allow-degraded
  -O0 --accuracy exact --set faults=on --set spirv-feedback=off --set spirv-strides=off
  --set spirv-origin=off --set split-varyings=off)
