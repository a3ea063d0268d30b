shatter_module(encode USES geometry)
