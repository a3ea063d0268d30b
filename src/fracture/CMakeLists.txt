shatter_module(fracture USES base geometry scene cut)
