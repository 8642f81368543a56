add_script_test(fetched)
add_script_test(installed)
