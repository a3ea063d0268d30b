shatter_tests(repair LINK shatter_repair)
