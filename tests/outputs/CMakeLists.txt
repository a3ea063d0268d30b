shatter_tests(outputs LINK shatter_outputs)
