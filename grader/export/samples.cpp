// What contestants get. Nothing goes in unless the problem says that it is public.
#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "export/kit.hpp"
#include "export/programs.hpp"
#include "export/statements.hpp"

namespace grader::exporting {
namespace {

bool is_public(const Problem& problem, const TestCase& test) {
    return test.is_sample || (!test.is_hidden && !problem.authoring.names_samples);
}

void add_sample(Draft& draft, std::size_t test, const std::string& base) {
    const TestCase& settings = draft.rules.tests[test];
    const std::map<std::string, Path> stand_ins = sample_stand_ins(draft.problem, settings);
    const auto add = [&](const char* extension, const Strings& preferred, const Data* own) {
        const auto found =
            std::ranges::find_if(preferred, [&](const auto& one) { return stand_ins.contains(one); });
        if (found != preferred.end())
            return draft.add(base + extension, {Data::from_file(stand_ins.at(*found))});
        if (own != nullptr && !stand_ins.contains(".interaction")) draft.add(base + extension, {*own});
    };
    // An interactor's answer file is its own business, unless the interactor goes with it.
    const bool shows_answer =
        is_public(draft.problem, settings) &&
        (!draft.rules.is_checked_while_running() ||
         (can_be_a_kit(draft) && (draft.answer(test).size() > 0 || draft.rules.needs_answers())));
    add(".in", {".in.download", ".in.statement"}, &draft.input(test));
    add(".out", {".ans.download", ".out", ".ans.statement"}, shows_answer ? &draft.answer(test) : nullptr);
    add(".interaction", {".interaction"}, nullptr);
    draft.add_files_of(settings, base);
}

// A package's stubs are those of the judge, which may hold secrets. Its public ones are attachments.
void add_stubs(Draft& draft, const std::vector<Portable>& stubs) {
    if (draft.problem.origin.is_package()) {
        if (!stubs.empty() || !draft.rules.overlays.empty())
            draft.warn("the package's own stubs are left out, since it does not say that they are public");
        return;
    }
    const std::vector<Path> attached = transformed(draft.problem.authoring.attachments, &Path::filename);
    for (const Portable& stub : stubs) {
        for (const auto& [name, text] : stub.files) {
            if (!contains(attached, name)) draft.add_text(Path(stub.language.name) / name, text);
        }
    }
}

// A pattern such as "*.cpp" among the attachments takes in more than was meant.
void refuse_secrets(Draft& draft) {
    std::map<Digest, std::string> secrets;
    const auto add = [&](const Path& file, const std::string& what) {
        if (is_file(file) && file_size(file) > 0) secrets.emplace(digest_of_path(file), what);
    };
    for (const Solution& solution : draft.problem.authoring.solutions) {
        if (solution.expectation.accepted_everywhere() && !draft.problem.origin.is_package())
            add(solution.program.file, "the solution " + solution.program.name);
    }
    if (draft.rules.reference) add(draft.rules.reference->file, "the reference");
    for (const auto& [path, entry] : draft.package.files) {
        const auto found = secrets.find(digest_of(entry.data));
        if (found != secrets.end())
            draft.package.refusals.push_back(
                fmt::format("{} would give away {}", in_quotes(path), found->second));
    }
    std::set<Path> attached;
    for (const auto* files : {&draft.problem.authoring.attachments, &draft.problem.authoring.statements}) {
        for (const Path& file : *files) attached.insert(real_path(file));
    }
    for (const TestCase& test :
         draft.problem.origin.is_package() ? std::vector<TestCase>{} : draft.rules.tests) {
        const bool shows_input =
            !is_exported(draft.problem, test, Format::samples) && attached.contains(real_path(test.input));
        if (shows_input || (!is_public(draft.problem, test) && attached.contains(real_path(test.answer))))
            draft.package.refusals.push_back("an attachment would give away the test " +
                                             in_quotes(test.name));
    }
}

}  // namespace

bool is_exported(const Problem& problem, const TestCase& test, Format format) {
    return format != Format::samples || is_public(problem, test) || problem.rules.is_output_only();
}

void write_samples(Draft& draft) {
    for (const auto& [name, file] : statement_files(draft.problem)) draft.add(name, {Data::from_file(file)});
    add_attachments(draft, "");
    const std::vector<Portable> stubs = stubs_of(draft);
    add_stubs(draft, stubs);
    UniqueNames names;
    std::map<std::size_t, std::string> test_names;
    std::map<std::string, std::string> by_original;
    for (std::size_t test = 0; test < draft.rules.tests.size(); ++test) {
        const TestCase& settings = draft.rules.tests[test];
        if (!is_exported(draft.problem, settings, Format::samples)) continue;
        const std::string original = name_of_original(settings);
        // The answers to an output-only problem are found by the names of its tests.
        if (!by_original.contains(original))
            by_original[original] =
                names.take(draft.rules.is_output_only() ? original : plain_name(original));
        test_names[test] = by_original[original];
    }
    if (test_names.empty()) {
        draft.warn(R"(no test is a sample; name them sample-1 and so on, or list them under "samples")");
    } else if (can_be_a_kit(draft)) {
        add_kit_config(draft, test_names, stubs);
    } else {
        draft.warn("there is no config.json to judge the samples by, since that takes more than is public");
    }
    refuse_secrets(draft);
    for (const auto& [test, name] : test_names) add_sample(draft, test, "tests/" + name);
    if (draft.problem.authoring.statements.empty()) draft.warn("the problem has no statement");
    if (draft.package.files.empty())
        draft.package.refusals.emplace_back(
            "there is nothing for contestants: no sample, statement, stub or attachment");
}

}  // namespace grader::exporting
