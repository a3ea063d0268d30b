shatter_module(recipe USES read)
