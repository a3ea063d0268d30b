shatter_module(pipeline USES read repair pattern stress fracture physics encode emit preview recipe)
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS SHATTER_VERSION="${PROJECT_VERSION}")
