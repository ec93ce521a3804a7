# cmake -DROOT=folder -DOUTPUT=file.cpp -P SourceDigest.cmake
#
# The cache's version: a digest of the sources that decide what its records hold. A grader built from other such
# sources finds none of this one's results. When included, it only lists those sources.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(ROOT "${PROJECT_SOURCE_DIR}")
  set(watch CONFIGURE_DEPENDS)
endif()
set(patterns
  grader/base grader/spec grader/model grader/sandbox grader/store grader/sources grader/exec grader/build grader/judge
  checkers/builtin)
list(TRANSFORM patterns PREPEND "${ROOT}/")
list(TRANSFORM patterns APPEND "/*.?pp")
file(GLOB_RECURSE judging_sources ${watch} ${patterns})

if(CMAKE_SCRIPT_MODE_FILE)
  foreach(file IN LISTS judging_sources)
    file(SHA256 "${file}" one)
    string(APPEND all "${one}")
  endforeach()
  string(SHA256 digest "${all}")
  file(WRITE "${OUTPUT}" "namespace grader::cli {\nextern const char* const judging_sources_digest = \"${digest}\";\n}\n")
endif()
