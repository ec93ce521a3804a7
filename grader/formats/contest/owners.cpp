#include "formats/contest/owners.hpp"

#include <algorithm>
#include <map>

#include "formats/folders/plain_folder.hpp"
#include "formats/folders/test_names.hpp"

namespace grader::formats {
namespace {

// The files of one subfolder, or those whose names start alike.
struct Bundle {
    std::vector<Path> files;
    bool has_settings = false;
    bool has_only_saved = true;
};

struct BundleName {
    std::string name;  // empty for files that are named after nothing
    bool is_folder = false;

    auto operator<=>(const BundleName&) const = default;
};

BundleName bundle_of(const std::string& test, const Strings& known_names) {
    if (contains(test, '/')) return {test.substr(0, test.find('/')), true};
    std::string longest;
    for (const std::string& name : known_names) {
        if (name.size() > longest.size() && is_named_after(test, name)) longest = name;
    }
    const std::string letter = test.substr(0, 1);
    return {longest.empty() && is_problem_label(letter) && is_named_after(test, letter) ? letter : longest};
}

bool is_saved_case(const Path& file) {
    const std::string name = file.filename();
    return name.starts_with("stress-") || name.starts_with("added-");
}

}  // namespace

bool is_problem_label(std::string_view name) {
    return !name.empty() && name.size() <= 3 && name.front() >= 'a' && name.front() <= 'z' &&
           without_last_number(name).size() == 1;
}

bool can_name_problem(const std::string& name) {
    static const Strings common{"sample", "samples", "example", "examples", "test",   "tests",  "case",
                                "stress", "added",   "random",  "secret",   "in",     "input",  "inputs",
                                "out",    "output",  "outputs", "ans",      "answer", "answers"};
    return !name.empty() && !contains(common, without_last_number(name)) &&
           !(is_number(name) && name.size() < 3);
}

Strings possible_problems(std::string source) {
    Strings names{source};
    for (std::size_t cut = 0; (cut = source.find_last_of("._- ")) != std::string::npos;) {
        source.resize(cut);
        names.push_back(source);
    }
    names.emplace_back(without_last_number(source));
    names.erase(std::unique(names.begin(), names.end()), names.end());
    std::erase_if(names, [](const std::string& name) { return !can_name_problem(name); });
    return names;
}

bool is_named_after(const std::string& test, const std::string& name) {
    if (!test.starts_with(name) || !can_name_problem(name)) return false;
    if (contains(test, '/')) return test.find('/') == name.size();
    // a2.in is a's second test, and not the test of a2.cpp.
    if (test.size() == name.size() || is_digit(test[name.size()])) return !is_digit(name.back());
    return contains(std::string_view("._- "), test[name.size()]);
}

Share share_of(const std::string& name, const Path& folder, const std::vector<Path>& files,
               const Strings& sources) {
    Strings known_names = sources;
    known_names.push_back(name);
    std::map<BundleName, Bundle> bundles;
    for (const Path& file : files) {
        const std::string relative = file.native().substr(folder.native().size() + 1);
        const auto part = classify_test_file(relative, Naming::any);
        Bundle& bundle = bundles[bundle_of(lowercase(part ? part->test : relative), known_names)];
        bundle.files.push_back(file);
        bundle.has_settings = bundle.has_settings || file.filename() == folder_settings_name;
        bundle.has_only_saved = bundle.has_only_saved && is_saved_case(file);
    }
    const auto is_laid_out = [&](bool in_folder) {
        const auto own = bundles.find({name, in_folder});
        return can_name_problem(name) && own != bundles.end() && !own->second.has_only_saved;
    };
    Share share{.is_laid_out = is_laid_out(true) || is_laid_out(false)};

    // A test is left out only on evidence, since one that is not run can hide a failure.
    const auto is_anothers = [&](const BundleName& owner, const Bundle& bundle) {
        if (!can_name_problem(owner.name)) return false;
        if (owner.is_folder && (bundle.has_settings || is_laid_out(true))) return true;
        if (!contains(sources, owner.name))
            return share.is_laid_out && is_problem_label(name) && is_problem_label(owner.name);
        return share.is_laid_out || is_problem_label(owner.name) || bundle.has_only_saved;
    };
    for (const auto& [owner, bundle] : bundles) {
        if (owner.name == name && can_name_problem(name)) {
            append(share.own, bundle.files);
        } else if (!is_anothers(owner, bundle)) {
            append(share.common, bundle.files);
        } else if (!contains(share.others, owner.name)) {
            share.others.push_back(owner.name);
            share.has_unclaimed =
                share.has_unclaimed || !(bundle.has_settings || contains(sources, owner.name));
        }
    }
    return share;
}

bool has_other_problems(const std::string& name, const Strings& sources) {
    const Strings helping{"brute", "naive", "slow", "fast", "gen",  "check", "valid", "inter", "stress",
                          "ref",   "sol",   "main", "temp", "test", "wrong", "good",  "bad",   "debug"};
    const auto is_problem = [&](const std::string& source) {
        return can_name_problem(source) &&
               std::none_of(helping.begin(), helping.end(),
                            [&](const std::string& word) { return source.starts_with(word); });
    };
    return is_problem(name) && std::any_of(sources.begin(), sources.end(), [&](const std::string& source) {
               return is_problem(source) && is_problem_label(source) == is_problem_label(name) &&
                      !contains(possible_problems(source), name) &&
                      !contains(possible_problems(name), source);
           });
}

}  // namespace grader::formats
