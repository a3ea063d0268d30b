shatter_tests(base LINK shatter_base)
