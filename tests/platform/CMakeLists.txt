shatter_tests(platform LINK shatter_platform)
