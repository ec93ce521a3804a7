#include "workflow/searching.hpp"

#include "workflow/refusal.hpp"
#include "workflow/samples.hpp"

namespace grader::workflow {

std::unique_ptr<Programs> build_programs(Pool& pool, const Problem& problem, const SearchPlan& plan,
                                         Progress& progress, Diagnostics& errors) {
    for (const Program& solution : plan.solutions) {
        if (const auto reason = why_refused(problem, solution, pool.worker().context.builder.languages()))
            errors.push_back({{display_path(solution.file)}, *reason});
    }
    auto programs = std::make_unique<Programs>(pool, problem, plan.solutions, progress, errors);
    if (!errors.empty()) return nullptr;
    programs->require_toolchains(!plan.are_named);
    programs->samples = inputs_of(samples_of(problem));
    return programs;
}

}  // namespace grader::workflow
