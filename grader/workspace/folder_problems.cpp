#include "workspace/folder_problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/machine.hpp"
#include "formats/contest/contest.hpp"
#include "formats/folders/foreign_packages.hpp"
#include "formats/syntax/zip_file.hpp"
#include "store/session.hpp"
#include "workspace/discovery.hpp"

namespace grader::workspace {
namespace {

void require_tests(const Problem& problem, Diagnostics& errors) {
    if (problem.rules.tests.empty() && !problem.origin.is_package() && errors.empty())
        errors.push_back(
            {problem.origin.defined_at, "there is no package here, and no tests such as 1.in and 1.out"});
}

[[noreturn]] void refuse_for_no_tests(const Workspace& workspace, const Request& request) {
    if (!workspace.config.empty() && request.files.empty())
        throw Refusal{{{{display_path(workspace.config)}, "there are no problems"}}};
    std::vector<Path> passed_over;
    formats::find_config(".", &passed_over);
    std::string advice;
    for (const Path& file : passed_over)
        advice += fmt::format("Passed over {}, which has no \"problems\" or \"languages\" of the grader's\n",
                              display_path(file));
    refuse(fmt::format("there is no {}, and no package or test/ folder here",
                       workspace.config.empty() ? "config.json in this folder or above it"
                                                : "problem in " + display_path(workspace.config)),
           advice +
               "To get samples: grader listen, or grader add FILE\n"
               "To judge on the tests in some folder: --problem FOLDER, or --problem . for this one\n"
               "To set a problem of your own: grader new NAME");
}

// Each pair of a folder of sources and a folder with test/ is read once, however many sources ask.
using Contests = std::map<std::pair<Path, Path>, formats::Contest>;

// In test/ here, or else in that beside it.
formats::SourceProblem tests_of(const Path& source, Contests& contests, const formats::Surroundings& around,
                                Diagnostics& errors) {
    const Path beside = source.parent_path();
    const Path here = real_path(".");
    const auto look_under = [&](const Path& base) {
        return contests.try_emplace({beside, base}, beside, base, around)
            .first->second.problem_for(source, errors);
    };
    if (here != beside && formats::test_folder_in(here) && !formats::was_received(source)) {
        formats::SourceProblem found = look_under(here);
        if (!found.problem.rules.tests.empty() || !formats::test_folder_in(beside)) return found;
    }
    if (!formats::test_folder_in(beside) || !formats::has_own_rules(beside)) return look_under(beside);
    // A package's test/ or tests/ is a part of it.
    Problem package = formats::load_folder(beside, around, errors);
    package.origin.selector = display_path(beside);
    return {std::move(package)};
}

Problem problem_for(const std::string& file, const Workspace& workspace, const Request& request,
                    Contests& contests, const formats::Surroundings& around, bool may_be_bare) {
    Diagnostics errors;
    auto [problem, others] = tests_of(absolute_path(file), contests, around, errors);
    // load_folder() checks this itself, but these tests were gathered from several places.
    if (problem.origin.selector.empty() && !(may_be_bare && problem.rules.tests.empty())) {
        std::vector<Path> inputs;
        for (const TestCase& test : problem.rules.tests) inputs.push_back(test.input);
        formats::are_plain_tests(problem.origin.folder, inputs, errors);
    }
    refuse_if_any(errors);
    if (!problem.rules.tests.empty() || problem.origin.is_package()) return problem;
    if (may_be_bare) {
        // Inputs such as 1.in may lie in the current folder: see samples_of().
        problem.origin.folder = real_path(".");
        if (problem.origin.selector.empty()) {
            problem.name = bare_problem().name;
            problem.origin.defined_at = {};
        }
        return problem;
    }
    if (!is_file(file)) throw Refusal{{{{file}, "no such file"}}};
    if (!problem.origin.selector.empty() && is_file(problem.origin.folder / formats::folder_settings_name))
        refuse(fmt::format("{} has no tests for {} yet", display_path(problem.origin.folder), file),
               fmt::format("To add one: {}\nTo search without any: {}",
                           shell_command({program_name(), "add", file}),
                           shell_command({program_name(), "stress", file})));
    if (others.empty() && problem.origin.selector.empty()) refuse_for_no_tests(workspace, request);
    if (others.empty()) require_tests(problem, errors);
    refuse_if_any(errors);
    const std::string folder = display_path(problem.origin.folder);
    refuse(fmt::format("which problem is {} for? {} has tests only for {}", file, folder,
                       clip(join(others, ", "), 200)),
           fmt::format("To add one: {}\nTo judge on another's: name it after that problem, as in {}_{}\nTo "
                       "judge on all: --problem {}",
                       shell_command({program_name(), "add", file}), others.front(),
                       Path(file).filename().string(), folder));
}

bool is_same_problem(const Problem& left, const Problem& right) {
    const auto same_test = [](const TestCase& one, const TestCase& other) {
        return one.name == other.name &&
               (one.input == other.input || digest_of_path(one.input) == digest_of_path(other.input));
    };
    return left.name == right.name && left.origin.folder == right.origin.folder &&
           std::ranges::equal(left.rules.tests, right.rules.tests, same_test);
}

}  // namespace

formats::Surroundings surroundings_of(formats::Settings& settings, const Request& request) {
    const auto new_scratch = [&workspace = settings.workspace] {
        const auto session = std::make_shared<store::Session>(real_path(cache_folder()));
        workspace.leases.push_back(session);
        Path folder = session->folder() / "unpacked";
        make_folders(folder);
        return folder;
    };
    return {settings.workspace.languages, settings.personal.include_folders, new_scratch,
            !request.checker.empty() || !request.scorer.empty(),
            !request.scorer.empty() && !request.problems.empty()};
}

// An archive often holds the package's folder and not its contents.
Path unpack(const Path& archive, const formats::Surroundings& around, Diagnostics& errors) {
    Path folder = around.new_scratch() / archive.stem();
    make_folders(folder);
    formats::unpack_zip(archive, folder, errors);
    std::vector<Path> entries = list_folder(folder);
    std::erase_if(entries, [](const Path& entry) { return is_litter(entry.filename()); });
    const bool is_wrapped =
        entries.size() == 1 && is_folder(entries.front()) && !formats::has_own_rules(folder);
    return is_wrapped ? real_path(entries.front()) : folder;
}

Problem load_path(const std::string& path, const formats::Surroundings& around) {
    Diagnostics errors;
    const bool is_archive = !is_folder(path);
    if (is_archive && !contains(Strings{".zip", ".kpp"}, lowercase_extension(path)))
        errors.push_back({{path}, "a problem must be a folder or a .zip file"});
    const Path folder =
        is_archive && errors.empty() ? unpack(absolute_path(path), around, errors) : real_path(path);
    Problem problem = errors.empty() ? formats::load_folder(folder, around, errors) : Problem{};
    require_tests(problem, errors);
    for (Diagnostics* some : {&errors, &problem.origin.warnings}) {
        for (Diagnostic& one : *some) {
            if (is_archive) one.place.file = replace_all(one.place.file, display_path(folder), path);
        }
    }
    refuse_if_any(errors);
    if (is_archive) problem.origin.test_folder.clear();
    for (const TestCase& test : is_archive ? problem.rules.tests : std::vector<TestCase>{}) {
        if (test.answer.empty())
            problem.origin.missing_answers.try_emplace(
                test.name,
                Diagnostic{{path},
                           "test " + test.name + " has no answer: add it, or a reference to make it"});
    }
    problem.origin.selector = path;
    return problem;
}

Problem bare_problem() {
    const Path here = real_path(".");
    return {.name = "stress", .origin = {.folder = here, .test_folder = here / "test"}};
}

std::vector<Problem> problems_here(const Workspace& workspace, const Request& request,
                                   const formats::Surroundings& around, bool may_be_bare) {
    if (formats::has_own_rules(".")) return {load_path(".", around)};
    if (auto refusal = may_be_bare ? std::nullopt : formats::foreign_package_around(real_path(".")))
        throw Refusal{{*refusal}};
    Contests contests;
    Strings files = request.files;
    if (files.empty()) {
        for (const Path& source :
             formats::Contest(real_path("."), real_path("."), around).sources_with_tests())
            files.push_back(display_path(source));
    }
    if (files.empty()) {
        if (const auto folder = formats::test_folder_in("")) return {load_path(*folder, around)};
        if (!may_be_bare) refuse_for_no_tests(workspace, request);
        return {bare_problem()};
    }

    std::vector<Problem> problems;
    Indexes owners;
    for (const std::string& file : files) {
        Problem problem =
            problem_for(file, workspace, request, contests, around, may_be_bare || request.files.empty());
        const auto known = std::ranges::find_if(
            problems, [&](const Problem& other) { return is_same_problem(problem, other); });
        owners.push_back(static_cast<std::size_t>(known - problems.begin()));
        if (known != problems.end()) continue;
        if (std::ranges::count(problems, problem.name, &Problem::name) > 0) problem.name = file;
        problems.push_back(std::move(problem));
    }
    // Each problem lists its FILEs as solutions, so that implied_problems() finds it again.
    for (std::size_t i = 0; i < files.size() && (problems.size() > 1 || request.files.empty()); ++i) {
        Problem& problem = problems[owners[i]];
        problem.authoring.solutions.push_back(
            {as_solution(program_from(files[i], request.language, problem, workspace.languages), problem,
                         workspace.languages)});
    }
    return problems;
}

}  // namespace grader::workspace
