shatter_module(clips USES base geometry scene)
