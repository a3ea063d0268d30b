shatter_module(scene USES geometry)
