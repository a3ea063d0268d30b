shatter_module(emit USES encode fracture)
