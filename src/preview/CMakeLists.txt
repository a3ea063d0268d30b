shatter_module(preview USES emit read)
