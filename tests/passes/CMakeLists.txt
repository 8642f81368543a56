add_script_test(optimiser)
