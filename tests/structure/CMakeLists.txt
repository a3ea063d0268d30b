shatter_tests(structure LINK shatter_structure)
