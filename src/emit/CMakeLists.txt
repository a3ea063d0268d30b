shatter_module(emit USES base image geometry scene sampling encode
               LINK nlohmann_json::nlohmann_json PkgConfig::TINYGLTF meshoptimizer::meshoptimizer)
shatter_embed(shatter_emit engine_source "${PROJECT_SOURCE_DIR}/shaders/engines" *)
