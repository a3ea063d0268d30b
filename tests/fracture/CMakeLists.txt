shatter_tests(fracture LINK shatter_fracture)
