# `cpack` in the build folder makes a .deb and a tarball.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The shatter project")
set(CPACK_PACKAGE_VENDOR "The shatter project")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/;/node_modules/;^${PROJECT_SOURCE_DIR}/(build|out)")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Cuts a mesh into shards, simulates them as rigid bodies, and writes one mesh,
a texture and a shader that replay the break in a game engine.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# assimp is loaded only when a file needs it, so dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libassimp5)

include(CPack)
