#include "cli/search_command.hpp"

#include "workspace/overrides.hpp"

namespace grader::cli {

void SearchOptions::declare_first(Flags& flags, const std::string& help_for_files, bool can_guess) {
    flags.operands("FILE", subject.files, help_for_files);
    subject.declare_problems(flags);
    flags.text("--spec", spec, "TEXT|FILE",
               std::string("Describes the input, as in 'n:1..2e5; a[n]:1..1e9'") +
                   (can_guess ? " (default: guess from the samples)" : ""));
}

void SearchOptions::declare_last(Flags& flags) {
    subject.declare_overrides(flags);
    subject.declare_language(flags);
    machine.declare(flags);
    reports.declare_json(flags);
}

void SearchOptions::override_inputs(Problem& problem, const Languages& languages) const {
    workspace::choose_inputs(problem, spec, subject, languages);
    workspace::override_generator(problem, generator, languages);
}

workflow::SearchPlan SearchOptions::plan_for(const Problem& problem, const Workspace& workspace,
                                             const std::function<bool(const Solution&)>& wanted) const {
    workflow::SearchPlan plan{
        .are_named = !subject.files.empty(),
        .inputs = {.seed = static_cast<std::uint64_t>(seed), .draws_from_spec = generator.empty()}};
    for (const workflow::Entrant& entrant : entrants_for(problem, workspace, subject)) {
        if (plan.are_named || wanted(entrant.solution)) plan.solutions.push_back(entrant.solution.program);
    }
    if (plan.solutions.empty() && problem.rules.reference) plan.solutions = {*problem.rules.reference};
    return plan;
}

std::vector<Problem*> usable_problems(Workspace& workspace, const Subject& subject,
                                      const std::string& command, bool options_describe_one,
                                      Progress& progress,
                                      const std::function<Diagnostic(const Problem&)>& lacks) {
    std::vector<Problem*> problems;
    Diagnostics lacking;
    for (Problem& problem : workspace.problems) {
        const Diagnostic lack = lacks(problem);
        const std::string who = problem.origin.selector.empty() ? command : "the problem " + problem.name;
        if (lack.message.empty()) {
            problems.push_back(&problem);
        } else {
            lacking.push_back({problem.origin.defined_at, who + " needs " + lack.message, lack.detail});
        }
    }
    if (problems.empty() || (!lacking.empty() && !(subject.problems.empty() && subject.files.empty())))
        throw Refusal{lacking};
    if (problems.size() > 1 && options_describe_one) refuse("which problem is this for? Add --problem NAME");
    for (const Diagnostic& note : lacking) progress.note(note.message);
    return problems;
}

}  // namespace grader::cli
