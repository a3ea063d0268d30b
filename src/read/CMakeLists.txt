find_package(tinyobjloader REQUIRED GLOBAL)
find_package(assimp REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
find_package(meshoptimizer REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET GLOBAL draco)
pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET GLOBAL tinygltf)

# Debian unstable's draco.pc gives the relative folder "include", which CMake refuses.
list(FILTER DRACO_INCLUDE_DIRS INCLUDE REGEX "^/")
set_target_properties(PkgConfig::DRACO PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${DRACO_INCLUDE_DIRS}")

# libdraco holds a copy of another version of tinygltf, whose functions must not be found first.
target_link_libraries(PkgConfig::TINYGLTF INTERFACE PkgConfig::DRACO)

shatter_module(read USES base platform image geometry
               LINK tinyobjloader::tinyobjloader_double pugixml::pugixml PkgConfig::TINYGLTF
                    PkgConfig::DEFLATE meshoptimizer::meshoptimizer)

target_compile_definitions(shatter_read PRIVATE TINYOBJLOADER_USE_DOUBLE)

if(SHATTER_STANDALONE)
  target_link_libraries(shatter_read PRIVATE assimp::assimp)
else()
  # assimp is loaded when a file needs it, so only its headers and its name are used here.
  get_target_property(assimp_headers assimp::assimp INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(shatter_read SYSTEM PRIVATE ${assimp_headers})
  target_compile_definitions(shatter_read PRIVATE
                             SHATTER_ASSIMP_LIBRARY="$<TARGET_SONAME_FILE_NAME:assimp::assimp>")
endif()
