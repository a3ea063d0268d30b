shatter_module(outputs USES base image geometry scene encode emit preview)
