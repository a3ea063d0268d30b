shatter_module(pipeline USES base geometry scene pattern stress fracture clips physics)
