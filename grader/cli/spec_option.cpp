#include "cli/spec_option.hpp"

#include "formats/spec_file.hpp"

namespace grader::cli {

std::string chosen_spec(const std::string& flag, const Subject& subject) {
    if (!flag.empty() || subject.files.empty()) return flag;
    const Path beside = Path(subject.files.front()).replace_extension(".spec");
    // `grader spec a.cpp > a.spec` finds an empty one.
    return is_file(beside) && file_size(beside) > 0 ? beside : "";
}

void override_spec(Problem& problem, const std::string& chosen) {
    if (chosen.empty()) return;
    Diagnostics errors;
    const auto found = formats::read_spec(chosen, {"--spec", 1, 1}, ".", errors);
    if (!found) throw Refusal{errors};
    problem.authoring.spec = found->spec;
    problem.origin.spec_at = found->place;
}

}  // namespace grader::cli
