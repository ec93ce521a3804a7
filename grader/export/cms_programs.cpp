// check/ and sol/ of a CMS task.
#include <fmt/format.h>

#include "export/cms.hpp"
#include "workflow/answers.hpp"

namespace grader::exporting {
namespace {

constexpr std::size_t max_embedded_script = 60 * kib;

// Adds check/ROLE, built from the sources that check/ has by now, and a Makefile that builds it again.
void build_for_cms(Draft& draft, const std::string& role, const Language& language) {
    const bool is_c = language.name == "c";
    const std::string source = role + (is_c ? ".c" : ".cpp");
    const Path folder = draft.worker.context.cache.new_scratch_path();
    for (const auto& [name, entry] : draft.package.files) {
        if (!name.starts_with("check/")) continue;
        make_folders((folder / name).parent_path());
        entry.data.write_to(folder / name);
    }
    const build::Executable& built = draft.worker.build({.name = "check/" + source,
                                                         .file = folder / "check" / source,
                                                         .language = is_c ? "static-c" : "static-cpp",
                                                         .flags = language.flags},
                                                        sources::Author::setter);
    if (!built.ready())
        return draft.package.refusals.push_back(fmt::format(
            "the {} cannot be built as the one static file that CMS takes\n{}", role, built.error));
    draft.add("check/" + role, {Data::from_file(built.arguments.front()), true});
    draft.add_text("check/Makefile",
                   fmt::format("{0}: {1} $(wildcard src/*)\n\t{2} {1} -static -s -lm -o {0}\n", role, source,
                               replace_all(shell_words(compiler_of({.language = language})), "$", "$$")));
}

void write_compiled_checker(Draft& draft, const std::string& role, const Portable& program,
                            const std::string& adapter) {
    const std::string source = "check/" + role + (program.language.name == "c" ? ".c" : ".cpp");
    if (adapter.empty() && program.files.size() == 1) {
        draft.add_text(source, program.files.begin()->second);
        return build_for_cms(draft, role, program.language);
    }
    if (program.has_data) return draft.refuse("a " + role + " with data files");
    std::string whole = adapter.empty() ? "" : "#include \"src/grader-adapter.h\"\n";
    for (const std::string& name : program.compiled) whole += fmt::format("#include \"src/{}\"\n", name);
    for (const auto& [name, text] : program.files) draft.add_text("check/src/" + name, text);
    if (!adapter.empty()) draft.add_text("check/src/grader-adapter.h", adapter);
    draft.add_text(source, whole);
    build_for_cms(draft, role, program.language);
}

// A manager may be allowed only one process. Its interactor then takes the adapter's place, and gives it
// back.
constexpr const char* python_that_returns = R"(import os, sys, traceback
text, names, status = sys.argv.pop(1), {"__name__": "__main__"}, 0
try:
    exec(compile(text, "interactor", "exec"), names)
except SystemExit as end:
    status = end.code or 0
except BaseException:
    traceback.print_exc()
    status = 1
if "ADAPTER_RETURNS_TO" not in os.environ:
    sys.exit(status)
if not isinstance(status, int):
    print(status, file=sys.stderr)
names.clear()
for stream in sys.stdout, sys.stderr:
    try:
        stream.flush()
    except (OSError, ValueError):
        pass
os.environ["ADAPTER_STATUS"] = str(int(status) & 255 if isinstance(status, int) else 1)
os.execv(os.environ["ADAPTER_RETURNS_TO"], ["manager"])
)";

// A script goes into its adapter as text.
std::string command_in_one_file(const Stage& stage) {
    if (stage.program.is_c()) return "";
    Strings texts{stage.program.files.begin()->second};
    if (stage.is_interactor) texts.insert(texts.begin(), python_that_returns);
    return fmt::format("exec python3 -X utf8 -c {} \"$@\"", shell_words(texts));
}

void write_script_checker(Draft& draft, const std::string& role, const Portable& program,
                          const std::string& adapter) {
    const std::string& text = program.files.begin()->second;
    const bool is_python = program.is_python() && program.language.name != "python2";
    if (program.files.size() > 1 || (adapter.empty() ? !is_python && !text.starts_with("#!")
                                                     : !is_python || text.size() > max_embedded_script))
        return draft.refuse("a " + role + " that is neither C, C++ nor one short Python file");
    if (adapter.empty())
        return draft.add("check/" + role,
                         {Data::of(is_python ? "#!/usr/bin/env python3\n" + text : text), true});
    draft.add_text("check/" + role + ".c", adapter);
    build_for_cms(draft, role, {.name = "c", .flags = {"-O1"}});
}

bool needs_adapter(const Draft& draft, const Checking& checking, bool type_has_thresholds) {
    const Checker* checker = checking.stages().front().checker;
    const bool is_manager = std::holds_alternative<Communication>(draft.rules.task);
    return checker == nullptr || checker->protocol != Protocol::cms ||
           std::holds_alternative<Interactive>(draft.rules.task) ||
           (draft.denies_partial_credit && !is_manager && !type_has_thresholds) ||
           std::ranges::any_of(draft.rules.tests, [&](const TestCase& test) {
               return !test.checker_arguments.empty() || (test.threshold && !type_has_thresholds);
           });
}

bool is_white_diff(const Comparison& rule) {
    return rule.mode == Comparison::Mode::line_tokens && !rule.ignore_case && !rule.exact_spaces &&
           !rule.absolute_tolerance && !rule.relative_tolerance;
}

// CMS calls the solution after the task. Nothing if the stub imports it in a way that is not recognised.
std::optional<std::string> importing_as(const std::string& text, const std::string& module,
                                        const std::string& name) {
    if (module == name) return text;
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        Strings words = split_words(line.substr(0, line.find('#')));
        if (words.size() < 2 || words[1] != module || (words[0] != "import" && words[0] != "from")) continue;
        words[1] = words.size() == 2 ? fmt::format("{} as {}", name, module) : name;
        line.replace(line.find_first_not_of(" \t"), std::string::npos, join(words, " "));
    }
    return join(lines, "\n") != text ? std::optional(join(lines, "\n")) : std::nullopt;
}

// CMS builds one source of the task's with the solution, and gives it only headers that end in .h.
void write_cms_stub(Draft& draft, const Portable& stub, const std::string& name) {
    const std::string role = draft.rules.interactor() != nullptr ? "stub" : "grader";
    const std::string whose = "the stub for " + stub.language.name;
    Strings sources;
    for (const auto& [file, text] : stub.files) {
        if (file.ends_with(".h") && stub.is_c()) {
            draft.add_text("sol/" + file, text);
        } else {
            sources.push_back(file);
        }
    }
    if (sources.size() != 1 || !contains(stub.compiled, sources.front()))
        return draft.refuse(whose + ", which is not one source and headers that end in .h");
    std::optional<std::string> text = stub.files.at(sources.front());
    const std::string module = Path(stub.own).stem();
    if (stub.is_python()) text = importing_as(*text, module, name);
    if (!text || (!stub.is_python() && needs_name(stub) && module != name))
        return draft.refuse(
            fmt::format("{}, which needs the solution to be called {} and not {}", whose, module, name));
    if (stub.language.syntax == Syntax::java && stub.main_class != role)
        return draft.refuse(fmt::format("{}, whose class is not called {}", whose, role));
    draft.add_text("sol/" + role + (stub.is_python() ? ".py" : stub.language.extensions.front()), *text);
}

// The name of task-maker's check that follows from these verdicts; empty if none does.
std::string check_for(const Verdicts& verdicts) {
    using enum Verdict;
    if (verdicts == Verdicts{AC}) return "accepted";
    if (verdicts == Verdicts{PC}) return "partial-score";
    if (verdicts.empty() || contains(verdicts, AC) || contains(verdicts, PC)) return "";
    if (verdicts.size() > 1) return "zero";
    return verdicts[0] == WA    ? "wrong-answer"
           : verdicts[0] == TLE ? "time-limit-exceeded"
           : verdicts[0] == MLE ? "memory-limit-exceeded"
                                : "runtime-error";
}

// Comments that name subtasks by their numbers.
std::string checks_text(const Draft& draft, const Expectation& expected, const std::vector<Group>& groups,
                        const char* comment) {
    if (expected.accepted_everywhere()) return fmt::format("{} @check-accepted: *\n", comment);
    std::map<std::string, Strings> numbers;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].tests != draft.rules.subtasks[groups[i].subtask].tests) continue;
        std::set<std::string> checks;
        if (groups[i].tests.size() == draft.rules.tests.size()) checks.insert(check_for(expected.overall));
        if (!expected.subtasks.empty()) checks.insert(check_for(expected.subtasks[groups[i].subtask]));
        for (const TestRule& rule : expected.rules) {
            if (rule.tests == groups[i].tests) checks.insert(check_for(rule.required));
        }
        for (const std::string& check : checks)
            numbers[check].push_back(groups.size() == 1 ? "*" : std::to_string(i + 1));
    }
    std::string text;
    for (const auto& [check, subtasks] : numbers) {
        if (!check.empty()) text += fmt::format("{} @check-{}: {}\n", comment, check, join(subtasks, " "));
    }
    return text;
}

// A solution is one file. The headers of one in C or C++ go into a folder beside it.
std::string solution_text(Draft& draft, const Portable& program, const std::string& stem) {
    std::string text = replace_all(program.files.at(program.own), "@check-", "check-");
    for (const auto& [name, header] : program.files) {
        if (name == program.own) continue;
        draft.add_text(fmt::format("sol/{}-headers/{}", stem, name), header);
        text = replace_all(text, fmt::format("\"{}\"", name), fmt::format("\"{}-headers/{}\"", stem, name));
    }
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

// Under the names by which CMS takes them.
void write_answers(Draft& draft, const Program& solution, const std::string& folder) {
    Strings notes;
    const auto answers = workflow::gather_answers(draft.rules, solution, notes).answers;
    for (std::size_t test = 0; answers && test < draft.rules.tests.size(); ++test) {
        const auto found = answers->find(draft.rules.tests[test].name);
        if (found != answers->end())
            draft.add(fmt::format("sol/{}/output_{:03}.txt", folder, test), {Data::from_file(found->second)});
    }
}

}  // namespace

Languages static_languages() {
    const auto language = [](const char* name, const char* compiler, const char* extension) {
        return Language{
            .name = name,
            .extensions = {extension},
            .compile = split_words(fmt::format(
                "{} -DONLINE_JUDGE -pthread {{flags}} {{sources}} -static -s -lm -o {{out}}/program",
                compiler)),
            .run = {"{out}/program"},
            .syntax = Syntax::c,
            .install = compiler,
            .compile_time_limit = 120 * second};
    };
    return {language("static-c", "gcc", ".c"), language("static-cpp", "g++", ".cpp")};
}

Strings write_cms_checker(Draft& draft, Checking& checking, bool type_has_thresholds) {
    const Stage& stage = checking.stages().front();
    const bool is_adapted = needs_adapter(draft, checking, type_has_thresholds);
    Strings ways;
    for (std::size_t test = 0; is_adapted && test < draft.rules.tests.size(); ++test)
        ways.push_back(checking.add_way(test, "way") + "\n");
    if (checking.way_count() <= 1) ways.clear();
    if (checking.stages().size() > 1) {
        draft.refuse(stage.is_interactor ? "a checker that follows an interactor or a manager"
                                         : "several checkers");
    } else if (is_adapted && std::holds_alternative<Communication>(draft.rules.task)) {
        draft.refuse("arguments for the manager, or thresholds for only some subtasks");
    } else if (stage.checker != nullptr || !ways.empty() || !is_white_diff(checking.comparison(0))) {
        const char* host = stage.is_interactor ? "CMS_MANAGER" : "CMS_CHECKER";
        const std::string role = stage.is_interactor ? "manager" : "checker";
        const std::string adapter = is_adapted ? checking.adapter(host, {command_in_one_file(stage)}) : "";
        (stage.program.is_c() ? write_compiled_checker : write_script_checker)(draft, role, stage.program,
                                                                               adapter);
    }
    return ways;
}

void write_cms_solutions(Draft& draft, const std::string& name, const std::vector<Group>& groups) {
    const std::vector<Portable> stubs = stubs_of(draft);
    for (const Portable& stub : stubs) write_cms_stub(draft, stub, name);
    UniqueNames names;
    for (const char* reserved : {"grader", "stub", "solution", "soluzione"}) names.take(reserved);
    bool has_official = false;
    Strings inexact;
    for (const Solution& solution : solutions_of(draft.problem)) {
        if (solution.program.language == answers_language) {
            write_answers(draft, solution.program,
                          names.take(plain_name(solution.program.file.stem().native())));
            inexact.push_back(solution.program.name);
            continue;
        }
        const auto program = portable_solution(draft, solution, stubs);
        if (!program) continue;
        if (!program->files.contains(program->own) ||
            (program->files.size() > 1 && !(program->is_c() && program->compiled.size() == 1))) {
            draft.warn("the solution " + solution.program.name + " is left out: it is not one file");
            continue;
        }
        const Expectation& expected = solution.expectation;
        const bool is_official = !has_official && expected.accepted_everywhere();
        has_official = has_official || is_official;
        const std::string stem =
            is_official ? "solution" : names.take(plain_name(solution.program.file.stem().native()));
        const bool has_slashes = program->is_c() || contains(Strings{"java", "kotlin", "rust", "go",
                                                                     "javascript", "pascal", "csharp"},
                                                             program->language.name);
        const std::string checks = has_slashes || program->is_python()
                                       ? checks_text(draft, expected, groups, has_slashes ? "//" : "#")
                                       : "";
        draft.add_text(
            "sol/" + stem + (program->is_python() ? ".py" : Path(program->own).extension().string()),
            solution_text(draft, *program, stem) + checks);
        if (checks.empty() || expected.min_score || expected.max_score || !expected.subtask_scores.empty())
            inexact.push_back(solution.program.name);
    }
    if (!inexact.empty())
        draft.warn("@check- comments cannot say all that is expected of " + join(inexact, ", "));
}

}  // namespace grader::exporting
