# The sources that `grader export` puts into packages. They are joined from the grader's own, so that a package
# validates and compares exactly as the grader does.

# grader_ship(NAME "first line" file...) writes share/grader/export/NAME.
function(grader_ship name summary)
  set(text "// ${summary}\n")
  foreach(file IN LISTS ARGN)
    file(READ "${PROJECT_SOURCE_DIR}/${file}" part)
    string(REGEX REPLACE "(#pragma once|#include \"[^\"]*\"|#include <fmt/[a-z.]*>)\n" "" part "${part}")
    string(APPEND text "\n${part}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${file}")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/share/grader/export/${name}" CONTENT "@text@" @ONLY)
endfunction()

set(shipped grader/export/shipped)
set(spec_reader
  expression.hpp description.hpp spec.hpp tokens.hpp parser.hpp conditions.hpp sizes.hpp dice.hpp number_set.hpp
  graphs.hpp walker.hpp validate.hpp reader.hpp
  expression.cpp description.cpp spec.cpp tokens.cpp parse_expressions.cpp parse_fields.cpp parse_statements.cpp
  conditions.cpp sizes.cpp graphs.cpp walker.cpp reader.cpp)
list(TRANSFORM spec_reader PREPEND grader/spec/)
grader_ship(validate.cpp "Validates an input against a spec. Needs C++20; main() is at the end."
  ${shipped}/libraries.inc grader/base/error.hpp grader/base/lists.hpp grader/base/text.hpp grader/base/text.cpp ${spec_reader}
  ${shipped}/read_all.inc ${shipped}/validate_main.inc)
grader_ship(compare.cpp "Compares an output with an answer. Needs C++20; main() is at the end."
  grader/base/units.hpp grader/base/lists.hpp grader/base/text.hpp grader/base/text.cpp ${shipped}/text_in_memory.inc
  grader/model/checker.hpp checkers/builtin/cursor.hpp checkers/builtin/numbers.hpp checkers/builtin/numbers.cpp
  checkers/builtin/compare.hpp checkers/builtin/compare.cpp
  ${shipped}/read_all.inc ${shipped}/compare_main.inc)
configure_file(${shipped}/adapter.inc share/grader/export/adapter.c COPYONLY)
