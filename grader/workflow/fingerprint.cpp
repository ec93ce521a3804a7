#include "workflow/fingerprint.hpp"

#include <concepts>

#include "base/whole_key.hpp"
#include "sources/sources.hpp"

namespace grader::workflow {
namespace {

// Replaces paths and programs by digests of their contents.
class Contents {
public:
    explicit Contents(const Languages& languages) : languages_(languages) {}

    Digest operator()(const std::same_as<Path> auto& path) const { return digest_of_path(path); }

    Digest operator()(const Program& program) const {
        Key request("program");
        add_whole(request, program);
        const auto [known, is_new] = programs_.try_emplace(request.digest());
        if (is_new) known->second = read(program);
        return known->second;
    }

private:
    Digest read(const Program& program) const {
        Key key("program");
        // The gathered sources take the place of these.
        add_all_but(key, program,
                    {&program.name, &program.file, &program.extra_sources, &program.own_sources,
                     &program.include_folders, &program.boundary, &program.others_work, &program.overlay,
                     &program.supplied_files, &program.stub});
        if (const Language* language = language_named(languages_, program.language)) {
            add_all_but(key, *language, {&language->install, &language->sample});
            for (const sources::SourceFile& file :
                 gather_sources(program, *language, sources::Author::setter).files)
                key.add(file.text);
        }
        return key.digest();
    }

    const Languages& languages_;
    mutable std::map<Digest, Digest> programs_;  // a generator is named by each of its tests
};

// Only headers count, since an include folder may hold anything else too, such as the history.
void add_headers(Key& key, const Path& folder) {
    key.add("headers");
    for (const Path& file : list_files(folder)) {
        if (sources::is_header(file) && !why_unreadable(file, max_source_size))
            key.add(file.lexically_relative(folder).native()).add(digest_of_path(file));
    }
}

void add_rules(Key& key, Rules rules, const Contents& contents) {
    // An inferred limit differs from machine to machine.
    if (rules.time_inference) rules.limits.time = 0;
    add_all_but(key, rules, {&rules.include_folders}, contents);
    for (const Path& folder : rules.include_folders) add_headers(key, folder);
}

}  // namespace

std::string scoring_fingerprint(const Rules& rules, const Languages& languages) {
    Rules scored = rules;
    for (Subtask& subtask : scored.subtasks) subtask.validator_arguments.clear();
    for (TestCase& test : scored.tests) {
        test.validator_arguments.clear();
        test.is_sample = test.is_hidden = false;
    }
    Key key("scores");
    add_rules(key, std::move(scored), Contents(languages));
    return key.digest().hex();
}

std::string run_fingerprint(const std::vector<Assignment>& assignments, const Languages& languages,
                            bool skip_nothing) {
    Key key("shards");
    const Contents contents(languages);
    const auto add = [&](const auto&... values) { (add_whole(key, values, contents), ...); };
    add(skip_nothing);
    for (const Assignment& assignment : assignments) {
        const Problem& problem = assignment.problem;
        add_rules(key, problem.rules, contents);
        add(problem.name, problem.authoring, assignment.selected_tests, assignment.selected_subtasks);
        for (const Entrant& entrant : assignment.entrants)
            add(entrant.solution.program.name, entrant.solution);
    }
    return key.digest().hex();
}

}  // namespace grader::workflow
