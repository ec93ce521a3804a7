#include "cli/input_options.hpp"

#include "base/printable.hpp"
#include "cli/discovery.hpp"
#include "formats/spec_file.hpp"
#include "model/argument_pattern.hpp"

namespace grader::cli {
namespace {

Strings split_command(const std::string& command) {
    if (is_file(command)) return {command};
    const auto [words, is_left_open] = split_quoted(command, Escapes::none);
    if (is_left_open || words.empty())
        refuse("--generator must be a file and its arguments, with every quote closed");
    return words;
}

}  // namespace

std::string chosen_spec(const std::string& flag, const Subject& subject) {
    if (!flag.empty() || subject.files.empty()) return flag;
    const Path beside = Path(subject.files.front()).replace_extension(".spec");
    // `grader spec a.cpp > a.spec` finds an empty one.
    return is_file(beside) && file_size(beside) > 0 ? beside : "";
}

void override_spec(Problem& problem, const std::string& chosen) {
    if (chosen.empty()) return;
    Diagnostics errors;
    const auto found = formats::read_spec(chosen, {"--spec", 1, 1}, ".", errors);
    if (!found) throw Refusal{errors};
    problem.authoring.spec = found->spec;
    problem.origin.spec_at = found->place;
    problem.authoring.stress_generators.clear();
}

void override_generator(Problem& problem, const std::string& command, const Languages& languages) {
    if (command.empty()) return;
    const Strings words = split_command(command);
    if (!is_file(words.front()) && words.size() > 1 && is_file(words[1]))
        refuse("--generator takes the source file itself: leave out " + in_quotes(words.front()));
    const Strings arguments = words.size() > 1 ? Strings(words.begin() + 1, words.end()) : Strings{"{seed}"};
    if (const ArgumentPattern pattern(arguments); !pattern.error().empty())
        refuse("--generator: " + pattern.error());
    problem.authoring.stress_generators = {{program_from(words.front(), "", problem, languages), arguments}};
}

}  // namespace grader::cli
