// A package that is being put together, and the ways of writing names and values in it.
#pragma once

#include <set>

#include "export/export.hpp"
#include "export/yaml.hpp"
#include "workflow/statement/shown_samples.hpp"

namespace grader::exporting {

struct Draft : Request {
    const Rules& rules = problem.rules;
    Package package;

    void add(const std::string& path, Entry entry);
    void add_text(const std::string& path, std::string text) { add(path, {Data::of(std::move(text))}); }
    // Adds nothing if it has no keys.
    void add_yaml(const std::string& path, const Yaml& settings);
    void add_script(const std::string& path, const std::string& commands);
    void add_files_of(const TestCase& test, const std::string& base);  // as BASE.files/

    // `feature` completes "the format cannot express".
    void refuse(const std::string& feature);
    void refuse_for_domjudge(const std::string& feature);  // Kattis can, so its package only gets a warning
    void warn(const std::string& message) { add_new(package.warnings, message); }

    const Data& input(std::size_t test) const;
    const Data& answer(std::size_t test) const;
    // Of the input and the answer. A test has a copy for each way in which it is checked.
    std::pair<Digest, Digest> digests(std::size_t test) const;
    Indexes samples() const { return workflow::distinct_samples(rules, prepared); }
    bool is_legacy() const { return format == Format::kattis_legacy || format == Format::domjudge; }
};

void write_kattis(Draft& draft);
void write_cms(Draft& draft);
void write_samples(Draft& draft);

// A file of share/grader/export.
std::string shipped_source(const std::string& name);

// Of letters, digits, _ and -, as every judge takes it.
std::string plain_name(std::string_view name);

// Gives out names that differ in more than their case.
class UniqueNames {
public:
    std::string take(const std::string& stem, const std::string& extension = "");

private:
    std::set<std::string> taken_;
};

// Plain names that sort in the order in which they are given: numbered, unless they do so already.
Strings ordered_names(Strings names);

std::string shell_words(const Strings& words);  // for any POSIX shell

std::string title_of(const Problem& problem);

}  // namespace grader::exporting
