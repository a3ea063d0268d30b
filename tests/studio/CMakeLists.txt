shatter_tests(studio LINK shatter_studio)
