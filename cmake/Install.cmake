# What `cmake --install` and the packages put in place.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/shatter")
set(share "${CMAKE_INSTALL_DATADIR}")
set(descriptions "${PROJECT_BINARY_DIR}/descriptions")

set_target_properties(shatter PROPERTIES EXPORT_NAME program)
install(TARGETS shatter shatter_library EXPORT shatter
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/shatter TYPE INCLUDE)

install(EXPORT shatter NAMESPACE shatter:: FILE shatterTargets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(shatterConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/shatterConfig.cmake "${PROJECT_BINARY_DIR}/shatterConfigVersion.cmake"
        DESTINATION "${package_folder}")

install(FILES "${descriptions}/shatter.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${descriptions}/shatter.bash" RENAME shatter
        DESTINATION "${share}/bash-completion/completions")
install(FILES "${descriptions}/_shatter" DESTINATION "${share}/zsh/vendor-completions")
install(FILES "${descriptions}/shatter.fish" DESTINATION "${share}/fish/vendor_completions.d")
install(FILES "${descriptions}/recipe.schema.json" DESTINATION "${share}/shatter")
install(DIRECTORY samples DESTINATION "${share}/shatter" USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE THIRD_PARTY.md TYPE DOC)

# Each library's own notice, as its Debian package gives it, for those that THIRD_PARTY.md names.
file(READ THIRD_PARTY.md third_party)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS THIRD_PARTY.md)
string(REGEX MATCHALL "[a-z0-9+-]+-dev" packages "${third_party}")
foreach(package IN LISTS packages)
  install(FILES "/usr/share/doc/${package}/copyright" RENAME "${package}.txt" OPTIONAL
          DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party")
endforeach()
