#include "cli/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/machine.hpp"
#include "base/printable.hpp"
#include "cli/discovery.hpp"
#include "formats/config/named_files.hpp"

namespace grader::cli {
namespace {

// FILE, or PROTOCOL:FILE.
std::optional<Checker> checker_from(const std::string& given, const Problem& problem,
                                    const Languages& languages) {
    const std::size_t colon = given.find(':');
    const auto protocol = colon == std::string::npos ? std::nullopt : parse_protocol(given.substr(0, colon));
    const std::string file = protocol ? given.substr(colon + 1) : given;
    if (!protocol && !is_file(file)) return std::nullopt;
    return Checker{program_from(file, "", problem, languages), protocol.value_or(Protocol::testlib)};
}

void override_rules(Problem& problem, const Subject& subject, const Languages& languages) {
    problem.rules.replace_limits({subject.time_limit_ms * millisecond, subject.memory_limit_mib * mib});
    if (!subject.reference.empty())
        problem.rules.reference =
            as_solution(program_from(subject.reference, "", problem, languages), problem, languages);
    if (!subject.interactor.empty()) {
        auto interactor = checker_from(subject.interactor, problem, languages);
        if (!interactor || interactor->protocol == Protocol::cms)
            refuse("--interactor must be a FILE, or kattis:FILE, not " + in_quotes(subject.interactor));
        const Checker* replaced = problem.rules.interactor();
        interactor->is_hydros = replaced != nullptr && replaced->is_hydros;
        problem.rules.task = Interactive{*interactor};
    }
    if (subject.checker.empty()) return;
    problem.authoring.stress_settings.comparison.reset();
    if (const auto comparison = parse_comparison(subject.checker)) {
        if (const auto reason = why_too_tolerant(*comparison))
            refuse("--checker " + in_quotes(subject.checker) + ": " + *reason);
        problem.rules.replace_checker(*comparison, {});
    } else if (const auto checker = checker_from(subject.checker, problem, languages)) {
        problem.rules.replace_checker(problem.rules.comparison, {*checker});
    } else {
        refuse("--checker must be a file, " + std::string(comparison_names) + ", not " +
               in_quotes(subject.checker));
    }
}

void override_files(Problem& problem, const Subject& subject) {
    for (const auto& [flag, name, setting] :
         {std::tuple{"--input-file", subject.input_file, &Batch::input_file},
          std::tuple{"--output-file", subject.output_file, &Batch::output_file}}) {
        if (name.empty()) continue;
        if (!formats::is_file_name(name))
            refuse(fmt::format("{} must be a name without a folder, not {}", flag, in_quotes(name)),
                   "It is what the solution opens. To run on a file of yours: grader exec FILE < INPUT");
        Batch* batch = std::get_if<Batch>(&problem.rules.task);
        if (batch == nullptr)
            refuse(fmt::format("{} needs a problem that reads an input and writes an output", flag));
        batch->*setting = name;
    }
}

BuildOverrides build_overrides_of(const Subject& subject, const Languages& languages) {
    BuildOverrides overrides{.is_debug = subject.debug};
    if (subject.build_flags.empty()) return overrides;
    if (subject.files.empty())
        refuse("--flags needs a FILE; to change a language's flags for all, use config.json");
    Strings words;
    for (const std::string& given : subject.build_flags) {
        const QuotedWords split = split_quoted(given, Escapes::none);
        if (split.is_left_open) refuse("--flags has a quote that is not closed: " + given);
        append(words, split.words);
    }
    const Language* language = subject.language.empty() ? language_of(languages, subject.files.front())
                                                        : language_named(languages, subject.language);
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (!words[i].starts_with("-I") || language == nullptr || language->syntax != Syntax::c) {
            overrides.flags.push_back(words[i]);
            continue;
        }
        // The compiler works on copies, far from the folder that this is relative to.
        const std::string folder = words[i] == "-I" && i + 1 < words.size() ? words[++i] : words[i].substr(2);
        const Path path =
            folder.starts_with("~/") ? environment_variable("HOME").value_or("~") + folder.substr(1) : folder;
        if (!is_folder(path)) refuse("--flags -I: there is no folder " + in_quotes(folder));
        overrides.include_folders.push_back(real_path(path));
    }
    return overrides;
}

// The reference and the problem's own programs are built as ever.
void override_builds(Problem& problem, const Subject& subject, const BuildOverrides& overrides) {
    problem.build_overrides = overrides;
    for (Solution& solution : problem.authoring.solutions) {
        const auto names_it = [&](const std::string& file) { return listed_as(problem, file) == &solution; };
        if (subject.files.empty() || std::ranges::any_of(subject.files, names_it))
            overrides.apply_to(solution.program);
    }
}

}  // namespace

void apply_overrides(Workspace& workspace, const Subject& subject) {
    if (!subject.source_encoding.empty()) {
        if (!is_encoding(subject.source_encoding))
            refuse("--source-encoding must be " + std::string(encoding_examples) + ", not " +
                   in_quotes(subject.source_encoding));
        for (Language& language : workspace.languages) language.encoding = subject.source_encoding;
    }
    const BuildOverrides builds = build_overrides_of(subject, workspace.languages);
    for (Problem& problem : workspace.problems) {
        override_rules(problem, subject, workspace.languages);
        override_files(problem, subject);
        override_builds(problem, subject, builds);
    }
}

}  // namespace grader::cli
