// gen/cases.gen: like GEN, with several generators and validators, and constraints on the arguments.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cms/task.hpp"

namespace grader::formats::cms {
namespace {

using CaseVariables = std::map<std::string, std::string>;

// A chain such as 1 <= $N <= 500, as operands and operators in turn.
struct ArgumentConstraint {
    Strings words;

    static std::optional<ArgumentConstraint> parse(std::string_view text) {
        const auto is_operator = [](char letter) { return letter == '<' || letter == '>' || letter == '='; };
        std::string spaced;
        for (const char letter : text) {
            if (!spaced.empty() && is_operator(letter) != is_operator(spaced.back())) spaced += ' ';
            spaced += letter;
        }
        const Strings words = split_words(spaced);
        for (std::size_t i = 0; i < words.size(); ++i) {
            const bool fits = i % 2 == 1 ? contains(Strings{"<", "<=", "=", ">=", ">"}, words[i])
                                         : words[i].starts_with('$') || value_of(words[i], {});
            if (!fits) return std::nullopt;
        }
        if (words.size() < 3 || words.size() % 2 == 0) return std::nullopt;
        return ArgumentConstraint{words};
    }

    static std::optional<std::int64_t> value_of(std::string_view word, const CaseVariables& variables) {
        const auto found =
            word.starts_with('$') ? variables.find(std::string(word.substr(1))) : variables.end();
        if (found != variables.end()) word = found->second;
        return parse_integer(word.substr(word.starts_with('+') ? 1 : 0));
    }

    // It says nothing from the first operand that this generator lacks.
    bool is_broken_by(const CaseVariables& variables) const {
        for (std::size_t i = 1; i < words.size(); i += 2) {
            const auto left = value_of(words[i - 1], variables);
            const auto right = value_of(words[i + 1], variables);
            if (!left || !right) return false;
            if (!contains(words[i], *left < *right ? '<' : *left > *right ? '>' : '=')) return true;
        }
        return false;
    }
};

class CasesReader {
public:
    CasesReader(Reader& reader, TestList& list) : reader_(reader), list_(list) {}

    void read(const Line& line) {
        place_ = line.place;
        const std::string_view text = trim(std::string_view(line.text).substr(0, line.text.find('#')));
        if (text.empty()) return;
        if (!text.starts_with(':')) return add_test(current_generator_, text);
        const auto [command, rest] = first_word(text.substr(1));
        if (command == "GEN" || command == "VAL") return read_tool(command == "GEN", split_words(rest));
        if (command == "CONSTRAINT") return read_constraint(rest);
        if (command == "SUBTASK") return open_subtask(rest);
        if (command == "STDEP") return list_.include(place_, split_words(rest));
        if (command == "RUN") return add_test(first_word(rest).first, first_word(rest).second);
        if (command != "COPY") {
            return error(
                "unknown command " + in_quotes(command) +
                did_you_mean(command, {"GEN", "VAL", "CONSTRAINT", "SUBTASK", "STDEP", "RUN", "COPY"}));
        }
        if (is_in_subtask()) list_.add_copy(place_, std::string(rest));
    }

private:
    // A generator's arguments are the names of its parameters.
    struct Tools {
        std::map<std::string, Invocation> by_name;
        std::string default_name;
    };

    static constexpr std::size_t max_constraint_words = 10'000;  // in force at once

    static std::pair<std::string, std::string_view> first_word(std::string_view text) {
        text = trim(text);
        const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
        return {std::string(text.substr(0, end)), trim(text.substr(end))};
    }

    void error(const std::string& message) { reader_.error(place_, message); }

    bool is_in_subtask() {
        if (reader_.rules.subtasks.empty()) error("this must come after a \": SUBTASK\"");
        return !reader_.rules.subtasks.empty();
    }

    const Invocation* tool(const Tools& tools, const std::string& name, std::string_view role) {
        if (tools.by_name.contains(name)) return &tools.by_name.at(name);
        error(
            fmt::format("no {} {}is declared", role, name.empty() ? "" : "called " + in_quotes(name) + " "));
        return nullptr;
    }

    void read_tool(bool is_generator, const Strings& words) {
        Tools& tools = is_generator ? generators_ : validators_;
        if (words.empty()) return error("a name must follow");
        if (words.size() == 1) {
            if (!is_in_subtask()) return;
            if (!is_generator) return use_validator(words[0]);
            if (tool(tools, words[0], "generator") != nullptr) current_generator_ = words[0];
            return;
        }
        const Invocation call{reader_.program(reader_.root / words[1]),
                              reader_.shell_words(place_, join({words.begin() + 2, words.end()}, " "))};
        if (!tools.by_name.emplace(words[0], call).second) error(in_quotes(words[0]) + " is declared twice");
        if (tools.default_name.empty() || words[0] == "default") tools.default_name = words[0];
    }

    void use_validator(const std::string& name) {
        const Invocation* validator = tool(validators_, name, "validator");
        if (validator == nullptr) return;
        Strings arguments;
        for (const std::string& word :
             validator->arguments.empty() ? Strings{"INPUT", "ST_NUM"} : validator->arguments) {
            const auto found = variables_.find(word.substr(word.starts_with('$') ? 1 : 0));
            if (found == variables_.end())
                return error(
                    fmt::format("the validator {} takes {}, which has no value here", name, in_quotes(word)));
            arguments.push_back(found->second);
        }
        list_.validate_with(validator->program, arguments);
    }

    void read_constraint(std::string_view text) {
        const auto constraint = ArgumentConstraint::parse(text);
        if (!constraint) return error("a constraint must look like 1 <= $N <= 500");
        const auto size_of = [](const ArgumentConstraint& one) { return one.words.size(); };
        if (size_of(*constraint) + total_of(constraints_, size_of) > max_constraint_words)
            return error("the constraints have " + over_limit(max_constraint_words, "word"));
        constraints_.push_back(*constraint);
        if (reader_.rules.subtasks.empty()) global_constraints_ = constraints_.size();
    }

    void open_subtask(std::string_view text) {
        const auto [points, description] = first_word(text);
        const std::string name = join(split_words(description), "");
        variables_ = {{"INPUT", TestList::input_file},
                      {"ST_NUM", std::to_string(reader_.rules.subtasks.size())}};
        if (!name.empty()) variables_["ST_NAME"] = name;
        list_.open_subtask(place_, points, name);
        constraints_.resize(global_constraints_);
        current_generator_ = generators_.default_name;
        if (!validators_.default_name.empty()) use_validator(validators_.default_name);
    }

    void add_test(const std::string& name, std::string_view text) {
        const Invocation* generator = is_in_subtask() ? tool(generators_, name, "generator") : nullptr;
        if (generator == nullptr) return;
        const Strings arguments = reader_.shell_words(place_, text);
        CaseVariables variables = variables_;
        for (std::size_t i = 0; i < std::min(arguments.size(), generator->arguments.size()); ++i)
            variables[generator->arguments[i]] = arguments[i];
        for (const ArgumentConstraint& constraint : constraints_) {
            if (constraint.is_broken_by(variables))
                error("the arguments break the constraint " + clip(join(constraint.words, " "), 200));
        }
        list_.add_generated(place_, generator->program, arguments);
    }

    Reader& reader_;
    TestList& list_;
    Place place_;
    Tools generators_;
    Tools validators_;
    std::string current_generator_;
    CaseVariables variables_;
    std::vector<ArgumentConstraint> constraints_;  // the global ones, then the open subtask's
    std::size_t global_constraints_ = 0;
};

}  // namespace

void read_cases_gen(Reader& reader, TestList& list) {
    CasesReader cases(reader, list);
    for (const Line& line : reader.lines_of(reader.root / "gen/cases.gen")) {
        if (reader.goes_on()) cases.read(line);
    }
}

}  // namespace grader::formats::cms
