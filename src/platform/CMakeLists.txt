shatter_module(platform USES base LINK ${CMAKE_DL_LIBS})
