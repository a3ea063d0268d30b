shatter_module(cut USES geometry)
