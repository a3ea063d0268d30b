shatter_module(stress USES cut)
