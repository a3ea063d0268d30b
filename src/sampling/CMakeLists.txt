shatter_module(sampling USES base geometry)
