shatter_tests(emit LINK shatter_emit)
