shatter_module(interiors USES base image geometry scene)
