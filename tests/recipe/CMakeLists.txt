shatter_tests(recipe LINK shatter_recipe)
