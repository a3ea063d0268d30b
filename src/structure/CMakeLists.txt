shatter_module(structure USES geometry)
