#include "workspace/overrides.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "base/encoding.hpp"
#include "base/machine.hpp"
#include "formats/config/problem.hpp"
#include "formats/contest/contest.hpp"
#include "model/argument_pattern.hpp"
#include "sources/python_function.hpp"
#include "sources/text.hpp"
#include "workspace/discovery.hpp"

namespace grader::workspace {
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

// An interactor that gives the raw score too.
bool has_tester(const Request& request) {
    return !request.scorer.empty() && !request.interactor.empty() &&
           real_path(request.interactor) == real_path(request.scorer);
}

void override_rules(Problem& problem, const Request& request, const Languages& languages) {
    problem.rules.replace_limits({request.time_limit_ms * millisecond, request.memory_limit_mib * mib});
    if (!request.reference.empty())
        problem.rules.reference =
            as_solution(program_from(request.reference, "", problem, languages), problem, languages);
    if (!request.interactor.empty() && !has_tester(request)) {
        auto interactor = checker_from(request.interactor, problem, languages);
        if (!interactor || interactor->protocol == Protocol::cms)
            refuse("--interactor must be a FILE, or kattis:FILE, not " + in_quotes(request.interactor));
        const Checker* replaced = problem.rules.interactor();
        interactor->is_hydros = replaced != nullptr && replaced->is_hydros;
        problem.rules.task = Interactive{*interactor};
    }
    if (request.checker.empty()) return;
    problem.authoring.stress_settings.comparison.reset();
    if (const auto comparison = parse_comparison(request.checker)) {
        if (const auto reason = why_too_tolerant(*comparison))
            refuse("--checker " + in_quotes(request.checker) + ": " + *reason);
        problem.rules.replace_checker(*comparison, {});
    } else if (const auto checker = checker_from(request.checker, problem, languages)) {
        problem.rules.replace_checker(problem.rules.comparison, {*checker});
    } else {
        refuse("--checker must be a file, " + std::string(comparison_names) + ", not " +
               in_quotes(request.checker));
    }
}

// A few lines that stand in for the source of a built program, such as AtCoder's `vis`. Its `tester` wants
// the input on a stream, and starts the solution itself; it gets a relay to the confined solution instead.
Program starter_of(const std::string& executable, bool is_tester) {
    const std::string path = real_path(executable);
    std::string escaped;
    for (const char letter : path) escaped += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    constexpr const char* as_scorer = "execv(path, words);";
    constexpr const char* as_tester = R"(
        dup2(0, 8), dup2(1, 9), dup2(open(words[1], O_RDONLY), 0), dup2(open("/dev/null", O_WRONLY), 1);
        char ends[64];
        snprintf(ends, sizeof ends, "/proc/%d/fd", getpid());
        execl(path, path, "/bin/sh", "-c", "exec 7<&0; cat <&7 >$0/9 & exec cat <$0/8", ends, nullptr);)";
    Program starter{.name = executable, .file = path + "-starter.cpp", .language = "cpp"};
    starter.supplied_files[starter.file] = fmt::format(
        "// {}\n#include <fcntl.h>\n#include <stdio.h>\n#include <unistd.h>\nconst char* path = \"{}\";\n"
        "int main(int, char** words) {{ {} return 127; }}\n",
        digest_of_path(executable).hex(), escaped, is_tester ? as_tester : as_scorer);
    return starter;
}

void override_scorer(Problem& problem, const Request& request, const Languages& languages) {
    if (request.scorer.empty()) return;
    if (!request.checker.empty()) refuse("--scorer judges the output, so it does not go with --checker");
    const bool is_built = language_of(languages, request.scorer) == nullptr && is_file(request.scorer) &&
                          ::access(request.scorer.c_str(), X_OK) == 0;
    const Checker scorer{is_built ? starter_of(request.scorer, has_tester(request))
                                  : program_from(request.scorer, "", problem, languages),
                         Protocol::scorer};
    problem.rules.checkers = has_tester(request) ? std::vector<Checker>{} : std::vector{scorer};
    if (has_tester(request)) problem.rules.task = Interactive{scorer};
}

std::optional<sources::PythonFunction> function_in(const Checker& checker, const std::string& name,
                                                   const Languages& languages) {
    const Program& program = checker.program;
    const Language* language = language_named(languages, program.language);
    const bool may_be_function =
        checker.protocol == Protocol::testlib || (checker.protocol == Protocol::scorer && name == "interact");
    if (!may_be_function || language == nullptr || language->syntax != Syntax::python ||
        why_unreadable(program.file, max_source_size))
        return std::nullopt;
    return sources::as_python_function(sources::clean_source(read_file(program.file), *language).text, name);
}

// Makes programs of a checker and an interactor that are Python functions.
void complete_functions(Problem& problem, const Languages& languages) {
    const auto complete = [&](Checker& checker, const std::string& name) {
        const auto function = function_in(checker, name, languages);
        if (function) checker.program.supplied_files[checker.program.file] = function->program;
    };
    for (Checker& checker : problem.rules.checkers) complete(checker, "check");
    if (auto* dialogue = std::get_if<Interactive>(&problem.rules.task))
        complete(dialogue->interactor, "interact");
}

void override_files(Problem& problem, const Request& request) {
    for (const auto& [flag, name, setting] :
         {std::tuple{"--input-file", request.input_file, &Batch::input_file},
          std::tuple{"--output-file", request.output_file, &Batch::output_file}}) {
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

BuildOverrides build_overrides_of(const Request& request, const Languages& languages) {
    BuildOverrides overrides{.is_debug = request.debug};
    if (request.build_flags.empty()) return overrides;
    if (request.files.empty())
        refuse("--flags needs a FILE; to change a language's flags for all, use config.json");
    Strings words;
    for (const std::string& given : request.build_flags) {
        const QuotedWords split = split_quoted(given, Escapes::none);
        if (split.is_left_open) refuse("--flags has a quote that is not closed: " + given);
        append(words, split.words);
    }
    const Language* language = request.language.empty() ? language_of(languages, request.files.front())
                                                        : language_named(languages, request.language);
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

// They apply to solutions alone, not to the reference or the problem's own programs.
void override_builds(Problem& problem, const Request& request, const BuildOverrides& overrides) {
    problem.build_overrides = overrides;
    for (Solution& solution : problem.authoring.solutions) {
        const auto names_it = [&](const std::string& file) { return listed_as(problem, file) == &solution; };
        if (request.files.empty() || std::ranges::any_of(request.files, names_it))
            overrides.apply_to(solution.program);
    }
}

}  // namespace

void apply_overrides(Workspace& workspace, const Request& request) {
    if (!request.source_encoding.empty()) {
        if (!is_encoding(request.source_encoding))
            refuse("--source-encoding must be " + std::string(encoding_examples) + ", not " +
                   in_quotes(request.source_encoding));
        for (Language& language : workspace.languages) language.encoding = request.source_encoding;
    }
    const BuildOverrides builds = build_overrides_of(request, workspace.languages);
    for (Problem& problem : workspace.problems) {
        override_rules(problem, request, workspace.languages);
        override_scorer(problem, request, workspace.languages);
        complete_functions(problem, workspace.languages);
        override_files(problem, request);
        override_builds(problem, request, builds);
    }
}

std::string chosen_spec(const std::string& flag, const Request& request, const Path& lender) {
    if (!flag.empty() || request.files.empty()) return flag;
    for (const Path& source : {Path(request.files.front()), lender}) {
        const Path beside = spec_beside(source);
        // `grader spec a.cpp > a.spec` finds an empty one.
        if (!source.empty() && is_file(beside) && file_size(beside) > 0) return display_path(beside);
    }
    return "";
}

void override_spec(Problem& problem, const std::string& chosen) {
    if (chosen.empty()) return;
    Diagnostics errors;
    formats::read_spec(problem, chosen, {"--spec", 1, 1}, ".", errors);
    refuse_if_any(errors);
    problem.authoring.stress_generators.clear();
}

void choose_inputs(Problem& problem, const std::string& flag, const Request& request,
                   const Languages& languages) {
    Authoring& authoring = problem.authoring;
    const bool is_remembered = problem.origin.kind == Origin::Kind::test_folder &&
                               (authoring.search_spec || !authoring.stress_generators.empty());
    const Checker* interactor = problem.rules.interactor();
    const auto function =
        interactor != nullptr ? function_in(*interactor, "interact", languages) : std::nullopt;
    if (flag.empty() && is_remembered) {
        authoring.spec = authoring.search_spec;
    } else if (flag.empty() && function && function->takes_seed && authoring.stress_generators.empty()) {
        override_spec(problem, "seed:1..1e9");
    } else {
        override_spec(problem, chosen_spec(flag, request, problem.origin.lender));
    }
}

std::optional<Program> brute_force_for(const Problem& problem, const Request& request,
                                       const Languages& languages) {
    std::vector<Path> solutions = transformed(request.files, absolute_path);
    if (problem.origin.kind == Origin::Kind::test_folder && !problem.authoring.solutions.empty())
        solutions =
            transformed(problem.authoring.solutions, [](const Solution& one) { return one.program.file; });
    Strings found;
    const auto look_beside = [&](const Path& solution) {
        for (const Path& source : formats::sources_in(solution.parent_path(), languages)) {
            if (lowercase(source.stem().native()) == lowercase(solution.stem().native()) + "_brute" &&
                !is_blank(Data::from_file(source)))
                add_new(found, display_path(source));
        }
    };
    std::ranges::for_each(solutions, look_beside);
    if (found.empty() && !problem.origin.lender.empty()) look_beside(absolute_path(problem.origin.lender));
    if (found.size() > 1)
        refuse("which is the reference: " + join(found, " or ") + "? Name it with --reference");
    if (found.empty()) return std::nullopt;
    const Problem plain{.rules = problem.rules, .origin = problem.origin};
    return as_solution(program_from(found.front(), "", plain, languages), plain, languages);
}

void override_generator(Problem& problem, const std::string& command, const Languages& languages) {
    if (command.empty()) return;
    const auto [words, is_left_open] =
        is_file(command) ? QuotedWords{{command}} : split_quoted(command, Escapes::none);
    if (is_left_open || words.empty())
        refuse("--generator must be a file and its arguments, with every quote closed");
    if (!is_file(words.front()) && words.size() > 1 && is_file(words[1]))
        refuse("--generator takes the source file itself: leave out " + in_quotes(words.front()));
    const Strings arguments = words.size() > 1 ? Strings(words.begin() + 1, words.end()) : Strings{"{seed}"};
    if (const ArgumentPattern pattern(arguments); !pattern.error().empty())
        refuse("--generator: " + pattern.error());
    problem.authoring.stress_generators = {{program_from(words.front(), "", problem, languages), arguments}};
}

}  // namespace grader::workspace
