find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)

shatter_module(platform USES base LINK ${CMAKE_DL_LIBS} PkgConfig::httplib)
if(WIN32)
  target_link_libraries(shatter_platform PRIVATE bcrypt psapi shell32 ws2_32)
endif()
# Its header calls OpenSSL, which some of its versions do not ask to be linked.
if(httplib_CFLAGS_OTHER MATCHES "CPPHTTPLIB_OPENSSL_SUPPORT")
  pkg_check_modules(crypto REQUIRED IMPORTED_TARGET GLOBAL libcrypto)
  target_link_libraries(shatter_platform PRIVATE PkgConfig::crypto)
endif()
