shatter_module(fracture USES base geometry scene interiors cut)
