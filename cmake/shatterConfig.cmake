# Gives the library shatter::shatter, the executable shatter::program, and shatter_bake().

include("${CMAKE_CURRENT_LIST_DIR}/shatterTargets.cmake")

# The function keeps these policies, whatever the caller's are.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

# shatter_bake(TARGET INPUT recipe_or_mesh [NAME name] [OUTPUT_DIRECTORY folder] [EXCLUDE_FROM_ALL]
#              [ARGS flag...])
#
# Adds a target that bakes INPUT, and bakes it again when any file that the bake read has changed.
# NAME replaces the recipe's own, and is by default the stem of INPUT. OUTPUT_DIRECTORY is relative
# to the current binary folder, which is also its default. Give any path in ARGS in full.
function(shatter_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "INPUT;NAME;OUTPUT_DIRECTORY" "ARGS")
  if(NOT DEFINED arg_INPUT OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Call it as shatter_bake(${target} INPUT file [ARGS flag...])")
  endif()
  get_filename_component(input "${arg_INPUT}" ABSOLUTE)
  get_filename_component(folder "./${arg_OUTPUT_DIRECTORY}" ABSOLUTE
                         BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(IS_ABSOLUTE "${arg_OUTPUT_DIRECTORY}")
    set(folder "${arg_OUTPUT_DIRECTORY}")
  endif()
  if(NOT DEFINED arg_NAME)
    get_filename_component(arg_NAME "${input}" NAME_WLE)
  endif()

  set(outputs .json .obj .mtl .png .vert .frag)
  list(TRANSFORM outputs PREPEND "${folder}/${arg_NAME}")

  # Relative paths keep the build folder's name, which may hold a % or a =, out of the depfile.
  set(depfile "CMakeFiles/${target}.shatter.d")
  file(RELATIVE_PATH out "${CMAKE_CURRENT_BINARY_DIR}" "${folder}")
  if(out STREQUAL "")
    set(out .)
  elseif(out MATCHES "^\\.\\.")
    set(out "${folder}") # Through a link, ".." would lead elsewhere.
  endif()

  add_custom_command(
    OUTPUT ${outputs}
    COMMAND shatter::program bake "${input}" ${arg_ARGS} --out "${out}" --name "${arg_NAME}"
            --depfile "${depfile}" --quiet
    DEPENDS "${input}" shatter::program
    DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${depfile}"
    COMMENT "Baking ${arg_NAME}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
endfunction()

cmake_policy(POP)
