// What contestants get. Editorials lie beside statements, so only what is surely a statement is taken.
#include <set>

#include "formats/cms/task.hpp"
#include "model/statement_files.hpp"

namespace grader::formats::cms {
namespace {

std::vector<Path> find_statements(const Reader& reader, const std::string& primary) {
    Strings names{"statement", "testo"};
    for (const auto& [name, code] : spoken_languages())
        names.insert(code == primary ? names.begin() : names.end(), name);
    std::vector<Path> found;
    std::set<Path> seen;
    for (const std::string& name : names) {
        for (const char* extension : {".pdf", ".md", ".tex", ".typ", ".html", ".txt"}) {
            for (const char* folder : {"statement", "testo"}) {
                const Path file = reader.root / folder / (name + extension);
                if (is_file(file) && seen.insert(real_path(file)).second) found.push_back(file);
            }
        }
    }
    return found;
}

// A stored test whose input is among the attachments is a sample.
void mark_attached_samples(Reader& reader) {
    std::map<std::uintmax_t, std::set<Digest>> by_size;
    for (const Path& file : reader.authoring.attachments) {
        if (static_cast<Bytes>(file_size(file)) <= mib) by_size[file_size(file)].insert(digest_of_path(file));
    }
    for (TestCase& test : reader.rules.tests) {
        if (by_size.empty() || reader.why_unusable(test.input)) continue;
        const auto alike = by_size.find(file_size(test.input));
        if (alike != by_size.end() && alike->second.contains(digest_of_path(test.input)))
            mark_as_sample(test);
    }
}

}  // namespace

void read_handouts(Reader& reader, const Settings& settings) {
    const auto primary = settings.nodes.string(settings.root.find("primary_language"));
    const std::string language = primary.value_or(settings.is_for_cms ? "it" : "en");
    reader.hand_out_statements(find_statements(reader, language), Parts::pictures);
    reader.hand_out_attachments(list_files(reader.root / "att"));
    mark_attached_samples(reader);
}

}  // namespace grader::formats::cms
