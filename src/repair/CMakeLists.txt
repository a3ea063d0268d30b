shatter_module(repair USES cut)
