shatter_tests(sampling LINK shatter_sampling)
