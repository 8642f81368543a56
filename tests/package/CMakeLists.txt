add_script_test(fetched THOROUGH COST 20)
add_script_test(installed COST 20)
