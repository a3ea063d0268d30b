shatter_module(read USES geometry)
