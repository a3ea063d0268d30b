shatter_module(simplify USES base geometry scene LINK meshoptimizer::meshoptimizer)
