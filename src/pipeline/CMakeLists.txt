shatter_module(pipeline USES base geometry scene cut pattern stress fracture clips physics)
