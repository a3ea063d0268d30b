# 3.4 or later. Asking for 3.4 here would refuse Eigen 5.
find_package(Eigen3 REQUIRED NO_MODULE)
find_path(QHULL_INCLUDE_DIR libqhull_r/libqhull_r.h REQUIRED)
find_library(QHULL_LIBRARY qhull_r REQUIRED)

shatter_module(stress USES base platform geometry scene sampling cut pattern
               LINK Eigen3::Eigen ${QHULL_LIBRARY})
target_include_directories(shatter_stress SYSTEM PRIVATE ${QHULL_INCLUDE_DIR})
target_compile_definitions(shatter_stress PRIVATE EIGEN_MPL2_ONLY)
