shatter_module(pattern USES cut)
