shatter_tests(pipeline LINK shatter_pipeline)
