shatter_tests(physics LINK shatter_jobs)
