#include "workflow/samples.hpp"

#include "base/encoding.hpp"
#include "model/samples.hpp"

namespace grader::workflow {

std::vector<TestCase> samples_of(const Problem& problem) {
    constexpr std::size_t enough = 20;
    std::vector<TestCase> loose;
    for (const Path& file :
         problem.rules.tests.empty() ? list_folder(problem.origin.folder) : std::vector<Path>{}) {
        if (lowercase_extension(file) == ".in" || glob_matches("in*.txt", file.filename()))
            loose.push_back({.name = file.filename(), .input = file});
    }
    std::multimap<std::pair<bool, std::uintmax_t>, const TestCase*> by_merit;
    for (const TestCase& test : problem.rules.tests.empty() ? loose : problem.rules.tests) {
        if (test.input.empty() || why_unreadable(test.input, 256 * kib)) continue;
        by_merit.emplace(std::pair(!looks_like_sample(test), file_size(test.input)), &test);
    }
    std::vector<TestCase> samples;
    for (const auto& [merit, test] : by_merit) {
        if (samples.size() < enough) samples.push_back(*test);
    }
    return samples;
}

Strings inputs_of(const std::vector<TestCase>& samples) {
    Strings inputs;
    for (const TestCase& sample : samples) inputs.push_back(clean_text(read_file(sample.input)).value_or(""));
    return inputs;
}

}  // namespace grader::workflow
