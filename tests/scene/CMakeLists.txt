shatter_tests(scene LINK shatter_scene)
