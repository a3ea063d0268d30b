find_path(BULLET_INCLUDE_DIR btBulletDynamicsCommon.h PATH_SUFFIXES bullet REQUIRED)
add_library(bullet INTERFACE IMPORTED GLOBAL)
target_include_directories(bullet INTERFACE "${BULLET_INCLUDE_DIR}")
foreach(part BulletDynamics BulletCollision LinearMath)
  find_library(${part}_LIBRARY ${part} REQUIRED)
  target_link_libraries(bullet INTERFACE "${${part}_LIBRARY}")
endforeach()

shatter_module(physics USES base geometry scene cut structure clips LINK bullet)
