shatter_tests(image LINK shatter_image)
