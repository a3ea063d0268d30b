# The static libraries of the packages that scripts/dist makes: only the parts that we call.
# SOURCES holds Debian's unpacked source packages, each in a folder of its name.
cmake_minimum_required(VERSION 3.24)
project(shatter_libraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-O2 -ffp-contract=off -ffunction-sections -w)
add_compile_definitions(NDEBUG)
include(Library.cmake)

use_headers(assimp bullet CLI eigen3 fmt gif_lib.h libdeflate.h libqhull_r meshoptimizer.h nlohmann
            oneapi pugiconfig.hpp pugixml.hpp rapidjson stb tbb tiny_gltf.h tiny_obj_loader.h toml++
            utf8 utf8.h utf8cpp utf8proc.h voro++ webp xxhash.h zconf.h zlib.h)

# The functions whose last bit, or whose order of equal items, differs between C libraries. Both
# programs take them from musl, and so write the same bytes.
set(maths acos asin atan atan2 cbrt cos cosh exp exp2 expm1 hypot log log10 log1p log2 pow sin sincos
          sinh tan tanh __rem_pio2)
list(TRANSFORM maths REPLACE ".+" "math/\\0.c;math/\\0f.c")
compile(same_maths musl/src
        FILES ${maths} math/*_data.c math/__math_*.c math/__expo2*.c math/__rem_pio2_large.c
              math/__sin.c math/__cos.c math/__tan.c math/__*df.c complex/cabs.c stdlib/qsort*.c
        EXCEPT "invalidl" INCLUDE internal ../arch/generic ../arch/x86_64
        DEFINE _GNU_SOURCE _USE_MATH_DEFINES qsort=__wrap_qsort __qsort_r=musl_qsort_r)
target_include_directories(same_maths BEFORE PRIVATE musl)
target_compile_options(same_maths PRIVATE -std=c99 -fno-builtin -frounding-math -include features.h)

offer_to_cmake(CLI11 CLI11::CLI11)
offer_to_cmake(Eigen3 Eigen3::Eigen INCLUDE eigen3)
offer_to_cmake(nlohmann_json nlohmann_json::nlohmann_json)

file(CREATE_LINK "${SOURCES}/cpp-httplib" "${PROJECT_BINARY_DIR}/httplib" SYMBOLIC)
offer_to_pkg_config(cpp-httplib "-I${PROJECT_BINARY_DIR}/httplib" "")

compile(fmt fmtlib FILES src/format.cc)
offer_to_cmake(fmt fmt::fmt LINK fmt)

compile(tbb onetbb FILES src/tbb/*.cpp
        DEFINE __TBB_BUILD __TBB_DYNAMIC_LOAD_ENABLED=0 __TBB_SOURCE_DIRECTLY_INCLUDED=1)
target_compile_options(tbb PRIVATE -mrtm -mwaitpkg -flifetime-dse=1)
offer_to_cmake(TBB TBB::tbb LINK tbb)

compile(LinearMath bullet/src FILES btLinearMathAll.cpp INCLUDE .)
compile(BulletCollision bullet/src FILES btBulletCollisionAll.cpp INCLUDE .)
compile(BulletDynamics bullet/src UNITY INCLUDE .
        FILES BulletDynamics/Dynamics/*.cpp BulletDynamics/ConstraintSolver/*.cpp
        EXCEPT "Mt\\.cpp|Batched|Simple")

compile(meshoptimizer meshoptimizer FILES src/*.cpp)
offer_to_cmake(meshoptimizer meshoptimizer::meshoptimizer LINK meshoptimizer)

compile_header(tinyobjloader tiny_obj_loader.h TINYOBJLOADER_IMPLEMENTATION TINYOBJLOADER_USE_DOUBLE)
offer_to_cmake(tinyobjloader tinyobjloader::tinyobjloader_double LINK tinyobjloader)

compile_header(tinygltf tiny_gltf.h TINYGLTF_IMPLEMENTATION)
target_include_directories(tinygltf PRIVATE "${include}/stb")
offer_to_pkg_config(tinygltf "" "-ltinygltf -lstb")

compile_header(stb stb/stb_image.h STB_IMAGE_IMPLEMENTATION)
compile_header(stb_write stb/stb_image_write.h STB_IMAGE_WRITE_IMPLEMENTATION)
target_sources(stb PRIVATE $<TARGET_OBJECTS:stb_write>)
offer_to_pkg_config(stb "-I${include}/stb" -lstb)

compile_header(toml toml++/toml.h TOML_IMPLEMENTATION TOML_HEADER_ONLY=0)
target_compile_options(toml PRIVATE -O1 -std=c++20)
offer_to_cmake(tomlplusplus tomlplusplus::tomlplusplus LINK toml DEFINE TOML_HEADER_ONLY=0)

compile(gif giflib FILES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-*.c)
compile(qhull_r qhull/src FILES libqhull_r/*.c)
compile(voro++ voro++ FILES src/cell.cc src/common.cc)

compile(pugixml pugixml FILES src/pugixml.cpp DEFINE PUGIXML_NO_XPATH)
offer_to_cmake(pugixml pugixml::pugixml LINK pugixml)

compile(utf8proc utf8proc FILES utf8proc.c DEFINE UTF8PROC_STATIC)
offer_to_pkg_config(libutf8proc -DUTF8PROC_STATIC -lutf8proc)

compile(xxhash xxhash FILES xxhash.c)
offer_to_pkg_config(libxxhash "" -lxxhash)

compile(deflate libdeflate FILES lib/*.c lib/x86/*.c INCLUDE .)
offer_to_pkg_config(libdeflate "" -ldeflate)

compile(webp libwebp FILES src/dec/*.c src/dsp/*.c src/utils/*.c INCLUDE .
        EXCEPT "enc|cost|ssim|mips|msa|neon|bit_writer|quant_levels_utils")
offer_to_pkg_config(libwebp "" -lwebp)

# Draco's decoder. Debian's build has its transcoder too, which holds another version of TinyGLTF.
compile(draco draco/src/draco UNITY INCLUDE ..
  FILES attributes/*.cc compression/*.cc compression/*/*.cc compression/point_cloud/algorithms/dyn*.cc
        compression/point_cloud/algorithms/float*.cc core/*.cc mesh/corner_table.cc mesh/mesh.cc
        mesh/mesh_attribute_corner_table.cc metadata/*metadata*.cc point_cloud/point_cloud.cc
  EXCEPT "_test|test_|encod|cycle_timer|shannon")
file(STRINGS /usr/include/draco/draco_features.h features REGEX "define DRACO_.*_SUPPORTED")
list(FILTER features EXCLUDE REGEX "TRANSCODER|DEDUPLICATION")
list(JOIN features "\n" features)
file(CONFIGURE OUTPUT include/draco/draco_features.h CONTENT "${features}\n")
target_include_directories(draco PRIVATE "${PROJECT_BINARY_DIR}/include")
target_compile_options(draco PRIVATE -O1)
offer_to_pkg_config(draco "-I${PROJECT_BINARY_DIR}/include -I${SOURCES}/draco/src" -ldraco)

# assimp, with FBX and glTF 1.0 as its only formats, and only the steps that it cannot do without.
set(left_out "")
foreach(registry ImporterRegistry PostStepRegistry)
  file(READ "${SOURCES}/assimp/code/Common/${registry}.cpp" text)
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" names "${text}")
  list(APPEND left_out ${names})
endforeach()
list(FILTER left_out EXCLUDE REGEX "_(FBX|GLTF|GLTF1)_IMPORTER|ARMATURE|VALIDATE")
list(REMOVE_DUPLICATES left_out)
list(APPEND left_out ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB)
set(assimp_options INCLUDE . .. DEFINE ${left_out} RAPIDJSON_HAS_STDSTRING=1 RAPIDJSON_NOMEMBERITERATORCLASS)
compile(assimp_formats assimp/code UNITY ${assimp_options} EXCEPT Export
        FILES AssetLib/FBX/*.cpp)
compile(assimp_helpers assimp/code ${assimp_options}
        FILES Common/SpatialSort.cpp PostProcessing/ProcessHelper.cpp)
compile(assimp assimp/code UNITY ${assimp_options}
        FILES Common/*.cpp CApi/CInterface*.cpp Material/*.cpp PostProcessing/MakeVerbose*.cpp
              PostProcessing/Armature*.cpp PostProcessing/Validate*.cpp AssetLib/glTF/*.cpp
        EXCEPT "Export|Zip|Subdivision|Bitmap|Spatial|Shapes|Skeleton|TargetAnim|Adjacency|Comments")
set(fbx "${SOURCES}/assimp/code/AssetLib/FBX")
set_source_files_properties("${fbx}/FBXImporter.cpp" "${fbx}/FBXParser.cpp" PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(assimp PRIVATE -O1)
target_include_directories(assimp PRIVATE "${PROJECT_BINARY_DIR}" "${include}/stb")
foreach(part MAJOR MINOR PATCH)
  set(ASSIMP_VERSION_${part} 0)
endforeach()
set(ASSIMP_PACKAGE_VERSION 0)
set(GIT_COMMIT_HASH 0)
configure_file("${SOURCES}/assimp/revision.h.in" revision.h)
compile(z zlib FILES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
offer_to_cmake(assimp assimp::assimp LINK assimp assimp_formats assimp assimp_helpers z stb)
