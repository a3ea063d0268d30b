shatter_module(structure USES fracture)
