shatter_module(jobs USES base platform image geometry scene interiors sampling read cut repair pattern stress
                         fracture clips physics encode simplify emit preview outputs pipeline recipe)
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS SHATTER_VERSION="${PROJECT_VERSION}")
