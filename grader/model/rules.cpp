#include "model/rules.hpp"

namespace grader {

const Checker* Rules::interactor() const {
    const auto* interactive = std::get_if<Interactive>(&task);
    return interactive != nullptr ? &interactive->interactor : nullptr;
}

std::vector<ProgramInRole> Rules::judging_programs() const {
    std::vector<ProgramInRole> programs;
    programs.reserve(checkers.size() + 1);
    for (const Checker& checker : checkers) programs.push_back({checker.program, "checker"});
    if (interactor() != nullptr) programs.push_back({interactor()->program, "interactor"});
    return programs;
}

}  // namespace grader
