add_script_test(structure)
