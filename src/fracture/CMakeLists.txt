shatter_module(fracture USES cut)
