shatter_module(structure USES base geometry scene)
