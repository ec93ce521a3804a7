#include "model/problem.hpp"

namespace grader {

Program make_program(std::string name, const Path& file, const std::string& language, const Problem& problem,
                     const Languages& languages) {
    const Language* by_extension = language_of(languages, file);
    return {.name = std::move(name),
            .file = file,
            .language = language.empty() && by_extension != nullptr ? by_extension->name : language,
            .include_folders = problem.rules.include_folders};
}

void BuildOverrides::apply_to(Program& solution) const {
    append(solution.flags, flags);
    append(solution.include_folders, include_folders);
    solution.is_debug = is_debug;
}

Program as_solution(Program program, const Problem& problem, const Languages& languages) {
    problem.build_overrides.apply_to(program);
    for (const std::string& key : {std::string("default"), program.language}) {
        if (problem.rules.overlays.contains(key)) program.overlay = problem.rules.overlays.at(key);
    }
    // Constants belong to the package's own files, of which the overlay is one.
    if (program.boundary == problem.origin.folder || !program.overlay.empty())
        program.constants = problem.rules.constants;
    const Language* own = language_named(languages, program.language);
    for (const Path& extra : problem.rules.extra_sources) {
        // A file in no language is a header.
        if (language_of(languages, extra) == nullptr ||
            (own != nullptr && is_source_for(*own, extra, languages)))
            program.extra_sources.push_back(extra);
    }
    if (const Stub* stub = problem.rules.stub_for(program.language, languages);
        stub && !stub->files.empty()) {
        append(program.extra_sources, stub->files);
        program.stub = stub->files.front();
        program.module = stub->module;
    }
    if (problem.rules.solution_flags.contains(program.language))
        append(program.flags, problem.rules.solution_flags.at(program.language));
    return program;
}

std::vector<const Program*> programs_of(const Problem& problem) {
    std::map<std::string, const Program*> by_name;
    const auto add = [&](const Program& program) { by_name.emplace(program.name, &program); };
    for (const Solution& solution : problem.authoring.solutions) add(solution.program);
    for (const Program& validator : problem.authoring.validators) add(validator);
    for (const auto& [subtask, validations] : problem.authoring.validations) {
        for (const Validation& validation : validations) add(validation.call.program);
    }
    for (const ProgramInRole& judge : problem.rules.judging_programs()) add(judge.program);
    for (const Invocation& generator : problem.authoring.stress_generators) add(generator.program);
    for (const TestCase& test : problem.rules.tests) {
        if (test.generator) add(test.generator->program);
        if (test.data_source.reference) add(*test.data_source.reference);
    }

    if (problem.rules.reference) add(*problem.rules.reference);
    if (problem.authoring.stress_reference) add(*problem.authoring.stress_reference);
    std::vector<const Program*> programs;
    programs.reserve(by_name.size());
    for (const auto& [name, program] : by_name) programs.push_back(program);
    return programs;
}

}  // namespace grader
