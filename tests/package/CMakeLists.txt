add_script_test(fetched COST 20)
add_script_test(installed COST 20)
