find_path(VORO_INCLUDE_DIR voro++/cell.hh REQUIRED)
find_library(VORO_LIBRARY voro++ REQUIRED)

shatter_module(pattern USES base geometry sampling cut LINK ${VORO_LIBRARY})
target_include_directories(shatter_pattern SYSTEM PRIVATE ${VORO_INCLUDE_DIR})
