shatter_module(geometry USES base)
