shatter_tests(looks LINK shatter_test_program)
