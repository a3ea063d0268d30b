shatter_module(repair USES base geometry cut)
