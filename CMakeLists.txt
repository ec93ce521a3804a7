cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 DESCRIPTION "A local online judge and test harness" LANGUAGES CXX)

option(GRADER_WERROR "Treat the compiler's warnings as errors" OFF)
option(GRADER_UNITY "Compile each module as one file, on a precompiled header" ON)
option(BUILD_TESTING "Build the tests" ON)
set(GRADER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
# Debian has a pkg-config file for it, and Fedora a CMake package.
pkg_check_modules(httplib QUIET IMPORTED_TARGET cpp-httplib)
if(httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
else()
  find_package(httplib REQUIRED CONFIG)
endif()
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c-html md4c)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
find_library(csv_library csv REQUIRED)
# Only its charset detector is used. The shared library would add a third of a millisecond to every start.
find_library(icu_detector_library NAMES libicui18n.a icui18n REQUIRED)
find_library(gumbo_library NAMES libgumbo.a gumbo REQUIRED)
find_path(mustache_folder kainjow/mustache.hpp REQUIRED)

add_library(grader_warnings INTERFACE)
target_compile_options(grader_warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  -Wno-missing-field-initializers  # designated initializers leave out what has a default
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>  # GCC 12 reports it falsely inside std::string
  $<$<BOOL:${GRADER_WERROR}>:-Werror>)

add_library(grader_sanitizers INTERFACE)
if(GRADER_SANITIZE)
  target_compile_options(grader_sanitizers INTERFACE -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(grader_sanitizers INTERFACE -fsanitize=${GRADER_SANITIZE})
endif()

include(cmake/Embed.cmake)
include(cmake/Modules.cmake)
# The layers, from the bottom up.
grader_module(base grader/base LIBRARIES PkgConfig::utf8proc ${icu_detector_library} PkgConfig::icu)
target_link_libraries(grader_base PUBLIC PkgConfig::nettle Threads::Threads)
grader_module(spec grader/spec USES base)
target_include_directories(grader_spec PUBLIC generators/include)
grader_module(statement grader/statement USES spec COLD LIBRARIES ${gumbo_library} PkgConfig::md4c PkgConfig::utf8proc)
grader_module(model grader/model USES spec COLD)
grader_module(sandbox grader/sandbox USES base LIBRARIES Boost::headers PkgConfig::seccomp COLD)
grader_module(store grader/store USES model LIBRARIES SQLiteCpp COLD)
grader_module(scoring grader/scoring USES model COLD)
grader_module(builtin checkers/builtin USES model)
grader_module(shrink grader/shrink USES model COLD)
grader_module(sources grader/sources USES model COLD)
grader_embed(grader_sources function_caller grader/sources function_caller.py)
grader_module(mutate grader/mutate USES sources COLD)
grader_module(exec grader/exec USES sandbox store COLD)
grader_module(build grader/build USES sources exec COLD)
grader_module(judge grader/judge USES build builtin COLD)
grader_embed(grader_judge native_sampler grader/judge/samplers native.c)
grader_embed(grader_judge python_sampler grader/judge/samplers python.py)
grader_module(search grader/search USES judge shrink COLD)
grader_module(booklet grader/booklet USES model COLD LIBRARIES PkgConfig::md4c)
grader_embed(grader_booklet booklet_style grader/booklet/page style.css)
grader_embed(grader_booklet booklet_script grader/booklet/page script.js)
grader_module(workflow grader/workflow USES search scoring mutate booklet statement COLD)
grader_module(export grader/export USES workflow COLD LIBRARIES PkgConfig::archive PkgConfig::md4c PkgConfig::yaml)
target_link_libraries(grader_export PRIVATE nlohmann_json::nlohmann_json)
grader_module(formats grader/formats USES model COLD ALONE syntax/json_file.cpp syntax/toml_file.cpp
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::archive pugixml::pugixml PkgConfig::toml PkgConfig::yaml)
grader_module(classwork grader/classwork USES formats sources report COLD LIBRARIES PkgConfig::utf8proc ${csv_library})
grader_module(report grader/report USES model COLD LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
target_include_directories(grader_report SYSTEM PRIVATE "${mustache_folder}")
foreach(page document report feedback growth)
  grader_embed(grader_report ${page}_template grader/report/html/templates ${page}.mustache)
endforeach()
grader_embed(grader_report page_style grader/report/html/page style.css)
grader_embed(grader_report page_script grader/report/html/page common.js plot.js tests.js tables.js scores.js class.js main.js)
grader_module(workspace grader/workspace USES formats statement workflow COLD LIBRARIES nlohmann_json::nlohmann_json)
grader_module(cli grader/cli USES workspace export classwork report COLD ALONE command_line.cpp
  LIBRARIES CLI11::CLI11 ${CMAKE_DL_LIBS})
set_source_files_properties(grader/cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")

include(cmake/SourceDigest.cmake)
add_custom_command(OUTPUT generated/source_digest.cpp DEPENDS ${judging_sources} VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=generated/source_digest.cpp
    -P "${PROJECT_SOURCE_DIR}/cmake/SourceDigest.cmake")

# The build tree is laid out like an installed one: the grader finds its parts relative to itself.
add_executable(grader grader/cli/main.cpp generated/source_digest.cpp)
target_link_libraries(grader PRIVATE grader_cli)
grader_sources(grader COLD ALONE generated/source_digest.cpp)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

# The launcher links no module and no sanitizer: its own size is the floor of every memory measurement.
file(GLOB launcher_sources CONFIGURE_DEPENDS grader/sandbox/launcher/*.cpp)
add_executable(launcher ${launcher_sources} grader/sandbox/proc.cpp grader/sandbox/standstill.cpp)
target_include_directories(launcher PRIVATE "${PROJECT_BINARY_DIR}/modules/base" "${PROJECT_BINARY_DIR}/modules/sandbox")
target_link_libraries(launcher PRIVATE grader_warnings)
set_target_properties(launcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY libexec/grader UNITY_BUILD ${GRADER_UNITY})
include(CheckLinkerFlag)
check_linker_flag(CXX -static can_link_statically)
target_link_options(launcher PRIVATE $<$<BOOL:${can_link_statically}>:-static>)

# Linked into users' programs, so it needs no runtime and fits any kind of executable.
add_library(fork_server OBJECT grader/sandbox/fork_server/native.cpp)
target_include_directories(fork_server PRIVATE "${PROJECT_BINARY_DIR}/modules/sandbox")
target_link_libraries(fork_server PRIVATE grader_warnings)
target_compile_options(fork_server PRIVATE -O1 -g0 -fPIC -fno-builtin -fno-exceptions -fno-stack-protector -fno-lto)
add_custom_command(OUTPUT libexec/grader/fork_server.o DEPENDS fork_server $<TARGET_OBJECTS:fork_server>
  COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_OBJECTS:fork_server> libexec/grader/fork_server.o)
configure_file(grader/sandbox/fork_server/server.py libexec/grader/fork_server.py COPYONLY)
configure_file(grader/sandbox/fork_server/check_syntax.py libexec/grader/check_syntax.py COPYONLY)
configure_file(grader/sandbox/fork_server/WarmJvm.java libexec/grader/WarmJvm.java COPYONLY)

# Only `grader listen` loads this: cpp-httplib brings OpenSSL, which would slow every other command's start.
add_library(loopback_server MODULE grader/cli/loopback_server.cpp)
target_include_directories(loopback_server PRIVATE "${PROJECT_BINARY_DIR}/modules/base" "${PROJECT_BINARY_DIR}/modules/cli")
target_link_libraries(loopback_server PRIVATE httplib::httplib grader_warnings)
target_compile_options(loopback_server PRIVATE ${light_optimisation})
set_target_properties(loopback_server PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY libexec/grader)
target_link_options(grader PRIVATE "LINKER:--export-dynamic-symbol=_ZN6grader*")  # it calls the base module

add_custom_target(helpers DEPENDS launcher loopback_server libexec/grader/fork_server.o)
add_dependencies(grader helpers)

add_executable(bench_compare EXCLUDE_FROM_ALL bench/compare.cpp)
target_link_libraries(bench_compare PRIVATE grader_builtin grader_warnings)
set_target_properties(bench_compare PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)

include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
