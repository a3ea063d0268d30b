shatter_module(physics USES cut structure)
