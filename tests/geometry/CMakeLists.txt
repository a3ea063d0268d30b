shatter_tests(geometry)
