shatter_tests(cut LINK shatter_cut)
