shatter_tests(read LINK shatter_read shatter_repair)
