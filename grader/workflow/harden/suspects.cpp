#include "workflow/harden/steps.hpp"

#include <algorithm>

#include "judge/diagnose.hpp"
#include "mutate/switches.hpp"
#include "sources/text.hpp"

namespace grader::workflow {
namespace {

using Suspects = std::vector<Suspect*>;

constexpr Bytes max_mutated_size = 64 * kib;
constexpr std::size_t max_mutants = 1000;
constexpr std::size_t max_switches = 300;
constexpr std::size_t min_switches = 3;

std::string text_to_mutate(const Program& program, const Languages& languages) {
    return sources::clean_source(read_file(program.file), *language_named(languages, program.language)).text;
}

Program with_text(Program program, std::string text) {
    program.supplied_files[program.file] = std::move(text);
    return program;
}

build::Executable set_to(build::Executable switched, std::size_t number) {
    switched.arguments.push_back(std::to_string(number));
    return switched;
}

// Those that keep it from compiling are left to be built alone.
void build_together(judge::Worker& worker, const Programs& programs, const TestInput& test,
                    Microseconds deadline, const Suspects& group) {
    if (group.size() < min_switches || now() > deadline) return;
    const Program& original = programs.solutions()[group.front()->original.value_or(0)];
    std::vector<const mutate::Mutant*> mutants;
    for (const Suspect* suspect : group) {
        if (suspect->mutant) mutants.push_back(&*suspect->mutant);
    }
    const std::string source = text_to_mutate(original, worker.context.builder.languages());
    const build::Executable& built = worker.build(with_text(original, mutate::with_switches(source, mutants)),
                                                  sources::Author::contestant);
    if (built.ready()) {
        const Verdict unchanged =
            judge::evaluate(worker, programs.problem.rules, set_to(built, 0), test.as_case()).result.verdict;
        for (std::size_t i = 0; i < group.size() && unchanged == Verdict::AC; ++i)
            group[i]->switched = set_to(built, i + 1);
        return;
    }
    Suspects blameless;
    for (std::size_t i = 0; i < group.size(); ++i) {
        if (!mutate::is_blamed(built.error, i)) blameless.push_back(group[i]);
    }
    if (blameless.size() < group.size()) return build_together(worker, programs, test, deadline, blameless);
    const auto middle = group.begin() + static_cast<std::ptrdiff_t>(group.size() / 2);
    build_together(worker, programs, test, deadline, {group.begin(), middle});
    build_together(worker, programs, test, deadline, {middle, group.end()});
}

}  // namespace

std::vector<Suspect> suspects_from(const Programs& programs) {
    const Languages& languages = programs.pool.worker().context.builder.languages();
    std::vector<Suspect> suspects;
    for (std::size_t i = 0; i < programs.solutions().size(); ++i) {
        const Program& original = programs.solutions()[i];
        suspects.push_back({.program = original, .original = i});
        const Syntax syntax = language_named(languages, original.language)->syntax;
        if (!mutate::can_be_mutated(syntax) || why_unreadable(original.file, max_mutated_size)) {
            programs.progress.note(original.name +
                                   " is not mutated: that takes one file of C, C++ or Python, of " +
                                   format_size(max_mutated_size) + " at most");
            continue;
        }
        const std::string source = text_to_mutate(original, languages);
        const std::vector<mutate::Mutant> mutants = mutate::find_mutants(source, syntax);
        const std::size_t taken = std::min(mutants.size(), max_mutants);
        if (taken < mutants.size())
            programs.progress.note(original.name + " has " + count_of(mutants.size(), "mutant") +
                                   ", of which an even spread of " + count_of(taken, "mutant") + " is tried");
        for (std::size_t number = 0; number < taken; ++number) {
            const mutate::Mutant& mutant = mutants[number * mutants.size() / taken];
            suspects.push_back({.program = with_text(original, mutate::mutated(source, mutant)),
                                .original = i,
                                .mutant = mutant,
                                .changed_line = mutate::mutated_line(source, mutant)});
        }
    }
    return suspects;
}

void build_switched(Hardening& work, Microseconds deadline) {
    std::vector<Suspects> groups;
    for (Suspect& suspect : work.suspects) {
        if (!suspect.mutant || suspect.mutant->site == mutate::Mutant::Site::none) continue;
        if (groups.empty() || groups.back().size() == max_switches ||
            groups.back().front()->original != suspect.original)
            groups.emplace_back();
        groups.back().push_back(&suspect);
    }
    // Few tests are likely to let a mutant through, and then its original is run under sanitizers. That build
    // would hold up every worker later, while now one is free.
    constexpr std::size_t few_tests = 10;
    const std::vector<Program>& originals = work.programs.solutions();
    const std::size_t builds = groups.size() + (work.tests.size() < few_tests ? originals.size() : 0);
    work.programs.progress.begin("Compiling mutants", builds);
    work.programs.pool.for_each(builds, [&](judge::Worker& worker, std::size_t index) {
        if (index < groups.size()) {
            build_together(worker, work.programs, *work.tests.front(), deadline, groups[index]);
        } else if (now() < deadline) {
            judge::build_sanitized(worker, originals[index - groups.size()], judge::Checks::quick);
        }
        work.programs.progress.step_done();
    });
    // The other mutants are compiled one by one, so headers that are being precompiled are worth the wait.
    work.worker().context.builder.precompiled().wait();
    work.programs.progress.end();
}

}  // namespace grader::workflow
