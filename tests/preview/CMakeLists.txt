shatter_tests(preview LINK shatter_preview shatter_test_program GIF::GIF)
