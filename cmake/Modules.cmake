# How the sources become libraries, and what keeps a clean build short.

# Most of a file's compile time goes to headers, so each module is compiled as one file, on one precompiled
# header. That would hide a missing include, so `scripts/lint --alone` compiles each file by itself.
add_library(grader_headers OBJECT cmake/headers.cpp)
target_link_libraries(grader_headers PRIVATE fmt::fmt Threads::Threads grader_sanitizers grader_warnings)
set(light_optimisation $<$<CONFIG:Release>:-Og>)
target_compile_options(grader_headers PRIVATE ${light_optimisation})
if(GRADER_UNITY)
  target_precompile_headers(grader_headers PRIVATE
    <algorithm> <atomic> <cmath> <condition_variable> <deque> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <set> <string> <thread> <variant> <vector> <fmt/format.h>)
endif()

# grader_sources(TARGET [COLD] [ALONE file...])
#
# COLD code takes no time worth measuring to run, and is optimised lightly. An ALONE file includes a heavy
# library; it is compiled apart from the rest, so that both cores have work and an edit nearby costs little.
function(grader_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 sources "COLD" "" "ALONE")
  target_link_libraries(${target} PRIVATE fmt::fmt grader_warnings)
  # GCC spends a tenth of its time collecting garbage that a module's compilation has room for.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)
  if(sources_COLD)
    target_compile_options(${target} PRIVATE ${light_optimisation})
  endif()
  if(GRADER_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    set_source_files_properties(${sources_ALONE} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  # A precompiled header serves only the level of optimisation that it was made with.
  if(GRADER_UNITY AND sources_COLD)
    target_precompile_headers(${target} REUSE_FROM grader_headers)
  endif()
endfunction()

# grader_module(NAME FOLDER [USES module...] [LIBRARIES library...] [COLD] [ALONE file...])
#
# One static library from the sources in and under FOLDER. Its headers are visible as "NAME/header.hpp" only to
# itself and to the modules that use it, so an include against the layering does not compile.
function(grader_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 module "COLD" "" "USES;LIBRARIES;ALONE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/(main|loopback_server|sandbox/(launcher|fork_server)/[^/]*)\\.cpp$")
  add_library(grader_${name} STATIC ${sources})

  set(view "${PROJECT_BINARY_DIR}/modules/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${view}/${name}" SYMBOLIC)
  target_include_directories(grader_${name} PUBLIC "${view}")

  list(TRANSFORM module_USES PREPEND grader_)
  target_link_libraries(grader_${name} PUBLIC ${module_USES} grader_sanitizers PRIVATE ${module_LIBRARIES})
  list(TRANSFORM module_ALONE PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  if(module_COLD)
    set(cold COLD)
  endif()
  grader_sources(grader_${name} ${cold} ALONE ${module_ALONE})
endfunction()
