// input_validators/ and the output validator. Each is a folder with the scripts `build` and `run`.
#include <fmt/format.h>

#include <algorithm>

#include "export/kattis.hpp"

namespace grader::exporting {
namespace {

constexpr const char* find_own_folder = "here=$(cd \"$(dirname \"$0\")\" && pwd)\n";

constexpr const char* try_each_argument = R"(if [ $# -gt 1 ]; then
    input=$(cat; echo .)
    for name in "$@"; do
        printf %s "${input%.}" | "$0" "$name"
        [ $? -eq 42 ] && exit 42
    done
    exit 43
fi
)";

constexpr const char* enter_working_folder =
    "work=$(mktemp -d \"$PWD/validate.XXXXXX\" 2>/dev/null || mktemp -d)\ntrap 'rm -rf \"$work\"' EXIT\n"
    "cd \"$work\"\ncat >.input\n";

// Nothing if the default output validator does not compare like this.
std::optional<Strings> default_validator_flags(const Comparison& rule) {
    if (rule.mode != Comparison::Mode::tokens || rule.exact_integers) return std::nullopt;
    Strings flags;
    if (!rule.ignore_case) flags.emplace_back("case_sensitive");
    if (rule.exact_spaces) flags.emplace_back("space_change_sensitive");
    if (rule.absolute_tolerance)
        append(flags, {"float_absolute_tolerance", fmt::format("{:.18g}", *rule.absolute_tolerance)});
    if (rule.relative_tolerance)
        append(flags, {"float_relative_tolerance", fmt::format("{:.18g}", *rule.relative_tolerance)});
    return flags;
}

// `cases` has the shell's words for the program's arguments, by the script's own argument.
std::string choose_arguments(const std::map<std::string, std::string>& cases, const std::string& otherwise) {
    std::string text = "case \"$1\" in\n";
    for (const auto& [name, words] : cases) text += fmt::format("    {}) set -- {} ;;\n", name, words);
    return text + fmt::format("    *) set -- {} ;;\nesac\n", otherwise);
}

}  // namespace

InputValidators::InputValidators(Draft& draft) : draft_(draft) {
    names_[{std::vector<Strings>(draft.problem.authoring.validators.size())}] = "";
}

Strings InputValidators::arguments_for(const Folder& folder, std::size_t test) {
    if (!draft_.is_legacy()) return split_words(name_for(folder, test));
    const auto [known, is_new] = by_folder_.try_emplace(folder.path);
    if (!is_new) return known->second;
    std::set<std::string> names;
    for (const std::size_t other : folder.tests) names.insert(name_for(folder, other));
    if (names.erase("") > 0 && !names.empty()) names.insert("-");
    return known->second = {names.begin(), names.end()};
}

std::string InputValidators::script_start() const {
    const bool has_choices =
        std::ranges::any_of(by_folder_, [](const auto& one) { return one.second.size() > 1; });
    return std::string(has_choices ? try_each_argument : "") + find_own_folder;
}

std::string InputValidators::name_for(const Folder& folder, std::size_t test) {
    const bool is_own = folder.group != nullptr && !folder.group->has_borrowed_tests;
    const Subtask none;
    const Subtask& subtask = is_own ? draft_.rules.subtasks[folder.group->subtask] : none;
    Calls calls;
    for (const Program& validator : draft_.problem.authoring.validators)
        append(calls.arguments.emplace_back(validator_arguments(draft_.rules.tests[test], validator)),
               subtask.validator_arguments);
    const auto condition = draft_.rules.conditions.find(subtask.name);
    if (condition != draft_.rules.conditions.end()) calls.spec = condition->second.text();
    if (draft_.problem.authoring.validations.contains(subtask.name)) calls.subtask = subtask.name;
    const auto [known, is_new] = names_.try_emplace(calls);
    if (is_new) known->second = unique_.take(folder.name());
    return known->second;
}

void InputValidators::write() {
    const Authoring& authoring = draft_.problem.authoring;
    UniqueNames folders;
    const auto folder_for = [&](const std::string& name) { return "input_validators/" + folders.take(name); };
    if (authoring.spec) write_spec(folder_for("spec"));
    for (std::size_t i = 0; i < authoring.validators.size(); ++i)
        write_program(i, folder_for(plain_name(authoring.validators[i].file.stem().native())));
    std::set<Path> written;
    for (const auto& [subtask, validations] : authoring.validations) {
        for (const Validation& validation : validations) {
            const Program& program = validation.call.program;
            if (written.insert(program.file).second)
                write_validations(program, folder_for(plain_name(program.file.stem().native())));
        }
    }
    if (can_validate(draft_.problem)) return;
    draft_.warn(
        "the problem has no validator and no spec, so the one that the format demands accepts any input");
    draft_.add_text("input_validators/accept_all.py", "#!/usr/bin/env python3\nraise SystemExit(42)\n");
}

void InputValidators::write_program(std::size_t index, const std::string& folder) {
    const auto program = portable_tool(draft_, draft_.problem.authoring.validators[index]);
    if (!program) return;
    const Commands commands = add_program(draft_, folder, "validator", *program);
    std::map<std::string, std::string> cases;
    for (const auto& [calls, name] : names_) {
        if (!calls.arguments[index].empty()) cases[name] = shell_words(calls.arguments[index]);
    }
    draft_.add_script(folder + "/build", "set -e\n" + commands.build);
    draft_.add_script(
        folder + "/run",
        fmt::format("{}{}{}{} \"$@\"\n[ $? -eq {} ] && exit 42\nexit 43\n", script_start(),
                    program->has_data ? "cd \"$here\"/" + commands.folder + "\n" : "",
                    choose_arguments(cases, ""), commands.run, draft_.problem.authoring.valid_input_status));
}

// Such a program may read the input from a file, so it runs in a working folder of its own.
void InputValidators::write_validations(const Program& program, const std::string& folder) {
    const auto portable = portable_tool(draft_, program);
    if (!portable) return;
    const Commands commands = add_program(draft_, folder, "validator", *portable);
    const auto lines_for = [&](const std::string& subtask, const char* indent) {
        std::string lines;
        const auto& all = draft_.problem.authoring.validations;
        for (const Validation& validation :
             all.contains(subtask) ? all.at(subtask) : std::vector<Validation>{}) {
            if (validation.call.program.file != program.file) continue;
            for (const Path& file : validation.files) {
                draft_.add(Path(folder) / file.filename(), {Data::from_file(file)});
                lines += fmt::format("{}cp \"$here\"/{} .\n", indent, shell_words({file.filename()}));
            }
            if (!validation.input_file.empty())
                lines += fmt::format("{}cp .input {}\n", indent, shell_words({validation.input_file}));
            lines += fmt::format("{}env {} {} {} <.input || exit 43\n", indent,
                                 replace_all(shell_words(validation.environment), "{test}", "0"),
                                 commands.run, shell_words(validation.call.arguments));
        }
        return lines;
    };
    std::string cases;
    for (const auto& [calls, name] : names_) {
        if (!calls.subtask.empty())
            cases += fmt::format("    {})\n{}        ;;\n", name, lines_for(calls.subtask, "        "));
    }
    draft_.add_script(folder + "/build", "set -e\n" + commands.build);
    draft_.add_script(folder + "/run",
                      fmt::format("{}set -e\n{}{}case \"$1\" in\n{}esac\nexit 42\n", script_start(),
                                  enter_working_folder, lines_for("", ""), cases));
}

void InputValidators::write_spec(const std::string& folder) {
    const auto add_spec = [&](const std::string& name, const std::string& text) {
        draft_.add_text(fmt::format("{}/{}.spec", folder, name), text.ends_with('\n') ? text : text + "\n");
        return fmt::format("\"$here\"/{}.spec", name);
    };
    std::map<std::string, std::string> cases;
    for (const auto& [calls, name] : names_) {
        if (!calls.spec.empty()) cases[name] = add_spec("input-" + name, calls.spec);
    }
    const std::string whole =
        add_spec("input", draft_.problem.authoring.spec->text());  // NOLINT(*-optional-access)
    const Commands commands = add_program(draft_, folder, "validator", shipped_program("validate.cpp"));
    draft_.add_script(folder + "/build", "set -e\n" + commands.build);
    draft_.add_script(folder + "/run", fmt::format("{}{}{} \"$@\" && exit 42\nexit 43\n", script_start(),
                                                   choose_arguments(cases, whole), commands.run));
}

OutputValidator::OutputValidator(Draft& draft, Checking& checking, const Layout& layout)
    : draft_(draft), checking_(checking), states_points_(draft.is_legacy() && layout.has_partial_credit) {
    const Stage& first = checking.stages().front();
    bool fits_default = first.checker == nullptr;
    bool fits_as_it_is = !fits_default && first.checker->protocol == Protocol::kattis &&
                         checking.stages().size() == 1 && !layout.has_partial_credit;
    for (std::size_t test = 0; test < draft.rules.tests.size(); ++test) {
        const Strings arguments = checking.arguments(test);
        const TestCase& settings = draft.rules.tests[test];
        fits_default = fits_default && default_validator_flags(checking.comparison(test));
        // A score that is ignored here would be an error there.
        fits_as_it_is = fits_as_it_is && !first.gives_scores && !settings.threshold &&
                        split_words(join(arguments, " ")) == arguments;
    }
    if (fits_default || fits_as_it_is) kind_ = fits_default ? Kind::default_validator : Kind::as_it_is;
    // The adapter's ways must be counted before it is known whether any needs a name.
    for (const Folder& folder : layout.folders) {
        for (const std::size_t test : folder.tests) arguments_for(folder, test);
    }
}

Strings OutputValidator::arguments_for(const Folder& folder, std::size_t test) {
    if (kind_ == Kind::as_it_is) return checking_.arguments(test);
    if (kind_ == Kind::default_validator)
        return default_validator_flags(checking_.comparison(test)).value_or(Strings{});
    const Points points = folder.group != nullptr ? folder.group->points : 0;
    const std::string way = checking_.add_way(test, "for-" + folder.name(),
                                              states_points_ ? std::optional(points) : std::nullopt);
    return checking_.way_count() > 1 ? Strings{way} : Strings{};
}

void OutputValidator::write() {
    if (kind_ == Kind::default_validator) return;
    const std::string outer = draft_.is_legacy() ? "output_validators/checker" : "output_validator";
    const std::vector<Stage>& stages = checking_.stages();
    // Some judges copy nothing but `run`, so that is the whole program wherever it can be.
    const Portable& first = stages.front().program;
    const bool is_linked = first.is_c();
    std::string build = "set -e\n";
    Strings link = is_linked ? compiler_of(first) : Strings{"cc", "-O1"};
    Strings commands;
    UniqueNames roles;
    for (const Stage& stage : stages) {
        const Commands own = add_program(
            draft_, outer, roles.take(stage.is_interactor ? "interactor" : "checker"), stage.program);
        if (is_linked && commands.empty()) {
            for (const std::string& source : first.compiled) link.push_back(Path(own.folder) / source);
            commands.emplace_back();
        } else {
            build += own.build;
            commands.push_back(fmt::format("here=$(dirname \"$0\"); exec {} \"$@\"", own.run));
        }
    }
    if (is_adapted()) {
        draft_.add_text(outer + "/adapter.c", checking_.adapter("KATTIS", commands));
        build += "cc -c adapter.c\n";
        link.emplace_back("adapter.o");
    }
    if (is_adapted() || is_linked) {
        build += shell_words(link) + " -lm -o run\n";
    } else {
        draft_.add_script(outer + "/run", commands.front() + "\n");
    }
    draft_.add_script(outer + "/build", build);
}

}  // namespace grader::exporting
