// gen/GEN: a line for each call of the generator, and comments that start subtasks.
#include "formats/cms/task.hpp"

namespace grader::formats::cms {
namespace {

struct Directive {
    std::string name;  // empty for a plain comment
    Strings words;
    bool is_spaced = false;  // from its #, so that task-maker takes it for a comment
};

Directive directive_in(std::string_view comment) {
    const std::string_view text = trim(comment);
    const std::string name(text.substr(0, text.find(':')));
    if (name.size() == text.size() || !contains(Strings{"ST", "STNAME", "STDEP", "COPY"}, name)) return {};
    const std::string_view rest = text.substr(name.size() + 1);
    return {name, split_words(rest.substr(0, rest.find('#'))), is_space(comment.front())};
}

}  // namespace

void validate_by_number(Reader& reader, TestList& list) {
    if (const auto validator = reader.find_program({"gen/validator", "gen/valida"}, "validator"))
        list.validate_with(*validator, {TestList::input_file, std::to_string(reader.rules.subtasks.size())});
}

void read_gen_file(Reader& reader, const Settings& settings, TestList& list) {
    const auto generator = reader.find_program({"gen/generator", "gen/generatore"}, "generator");
    for (const auto& [place, text] : reader.lines_of(reader.root / "gen/GEN")) {
        if (!reader.goes_on()) return;
        const std::size_t hash = text.find('#');
        const auto [name, words, is_spaced] =
            hash == std::string::npos ? Directive{} : directive_in(text.substr(hash + 1));
        const bool is_known_to_cms = name == "ST" || name == "COPY";
        if (hash != 0) {
            if (is_known_to_cms) reader.error(place, "a test and #" + name + " cannot share a line");
            list.add_generated(place, generator, split_words(text.substr(0, hash)));
            continue;
        }
        if (is_spaced && is_known_to_cms)
            reader.warn(place, "CMS obeys this line, but to task-maker it is a comment; remove the space");
        if (name.empty() || (is_spaced && !(is_known_to_cms && settings.is_for_cms))) continue;
        if (name == "STDEP") {
            if (settings.is_for_cms && !settings.states_scores())
                reader.error(place,
                             "CMS ignores #STDEP, and task-maker allows it only with a task.yaml.orig");
            list.include(place, words);
        } else if (words.size() != 1) {
            reader.error(place, "#" + name + " takes one word");
        } else if (name == "COPY") {
            list.add_copy(place, words.front());
        } else if (name == "STNAME") {
            list.name_subtask(place, words.front());
        } else {
            if (reader.rules.subtasks.empty() && !reader.rules.tests.empty())
                reader.error(place, "there are tests before the first #ST");
            list.open_subtask(place, words.front());
            validate_by_number(reader, list);
        }
    }
}

}  // namespace grader::formats::cms
