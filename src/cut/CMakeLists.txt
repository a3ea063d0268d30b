shatter_module(cut USES base geometry)
