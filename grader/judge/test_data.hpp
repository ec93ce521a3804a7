// Turns a TestCase into a clean, validated input and an answer, through the cache.
#pragma once

#include "base/encoding.hpp"
#include "judge/problem_programs.hpp"
#include "model/problem.hpp"

namespace grader::judge {

struct CleanText {
    store::Content content;
    Repairs repairs;
    Digest raw;  // before the repairs, if there were any
};

// Each of these returns nothing after adding to `errors`.

// A program that the problem cannot do without.
const Executable* build_required(Worker& worker, const Program& program, Author author, std::string_view role,
                                 Diagnostics& errors);

std::optional<CleanText> import_text(Worker& worker, const Path& file, Diagnostics& errors,
                                     LastNewline missing = LastNewline::add);
// A stored input may lack its last newline. So may an answer, where bytes are compared.
std::optional<CleanText> make_input(Worker& worker, const Problem& problem, const TestCase& test,
                                    Diagnostics& errors);
std::optional<CleanText> make_answer(Worker& worker, const Problem& problem, const TestCase& test,
                                     const store::Content& input, Diagnostics& errors);

// Where a mistake in this test is to be mended. Nowhere, for one that is drawn from the spec.
Place place_of(const TestCase& test);

}  // namespace grader::judge
