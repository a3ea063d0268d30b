find_package(OpenGL REQUIRED COMPONENTS EGL)
find_library(GLES_LIBRARY GLESv2 REQUIRED)

# Plays a vertex shader on real OpenGL. Tests in other folders may link it too.
add_library(shatter_test_gpu STATIC gpu.cpp)
target_link_libraries(shatter_test_gpu PUBLIC shatter_test_support shatter_encode
                                       PRIVATE OpenGL::EGL ${GLES_LIBRARY})

add_library(shatter_test_motion STATIC motion.cpp)
target_compile_options(shatter_test_motion PRIVATE -O1)
target_link_libraries(shatter_test_motion PUBLIC shatter_test_gpu)

add_library(shatter_test_saved_bake STATIC saved_bake.cpp)
target_link_libraries(shatter_test_saved_bake PUBLIC shatter_test_gpu shatter_test_program
                                                     shatter_preview)

shatter_tests(encode LINK shatter_test_motion shatter_test_saved_bake shatter_clips
                          shatter_fracture)
