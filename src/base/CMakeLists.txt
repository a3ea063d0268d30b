find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)

shatter_module(base LINK TBB::tbb)
target_link_libraries(shatter_base PUBLIC fmt::fmt)
