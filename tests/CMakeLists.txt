# The grader builds without these, but then ctest must not pass.
find_package(GTest QUIET)
find_program(PYTEST NAMES pytest-3 pytest)
if(NOT GTest_FOUND OR NOT PYTEST)
  add_test(NAME needs-googletest-and-pytest--run-scripts/test COMMAND "${CMAKE_COMMAND}" -E false)
  return()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE grader_workflow grader_formats grader_report grader_statement GTest::gtest_main)
grader_sources(unit_tests COLD)
add_dependencies(unit_tests launcher)
set_target_properties(unit_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)

# The tests share a cache, so that each program is compiled once. It starts empty.
set(test_cache "${PROJECT_BINARY_DIR}/test-cache")
add_test(NAME empty-cache COMMAND "${CMAKE_COMMAND}" -E rm -rf "${test_cache}")
set_tests_properties(empty-cache PROPERTIES FIXTURES_SETUP cache)

# Each file of end-to-end tests is one test here, so that ctest can run them side by side.
file(GLOB e2e_files CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS e2e_files)
  get_filename_component(name "${file}" NAME_WE)
  string(REGEX REPLACE "^test_" "" name "${name}")
  add_test(NAME ${name} COMMAND "${PYTEST}" -q -rs -p no:cacheprovider "${file}")
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "GRADER=$<TARGET_FILE:grader>;GRADER_TEST_CACHE=${test_cache};PYTHONDONTWRITEBYTECODE=1"
    FIXTURES_REQUIRED cache TIMEOUT 900)
endforeach()
# Started first, so that no core is idle at the end.
set_tests_properties(limits languages install export_round_trip forking verify go PROPERTIES COST 100)
