shatter_tests(engines LINK shatter_emit)
