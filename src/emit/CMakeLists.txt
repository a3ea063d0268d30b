find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(EMIT REQUIRED IMPORTED_TARGET GLOBAL libdeflate tinygltf)
find_package(meshoptimizer REQUIRED GLOBAL)

shatter_module(emit USES read fracture physics encode
               LINK nlohmann_json::nlohmann_json PkgConfig::EMIT meshoptimizer::meshoptimizer)
shatter_embed(shatter_emit engine_source "${PROJECT_SOURCE_DIR}/shaders/engines" *)
