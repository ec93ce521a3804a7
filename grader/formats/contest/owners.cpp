#include "formats/contest/owners.hpp"

#include <algorithm>
#include <functional>

#include "formats/folders/plain_folder.hpp"
#include "formats/folders/test_names.hpp"

namespace grader::formats {
namespace {

// The longest name that the test is called after, as in NAME1 or NAME-big. A single letter need not be known.
std::string name_in(const std::string& test, const std::function<bool(const std::string&)>& is_known) {
    for (std::size_t size = test.size(); size > 0; --size) {
        // a2.in is a's second test, and not the test of a2.cpp.
        const bool is_break = size == test.size() || is_digit(test[size])
                                  ? !is_digit(test[size - 1])
                                  : contains(std::string_view("._- "), test[size]);
        std::string name = test.substr(0, size);
        if (is_break && can_name_problem(name) && (is_known(name) || (size == 1 && is_problem_label(name))))
            return name;
    }
    return "";
}

bool is_saved_case(const Path& file) {
    const std::string name = file.filename();
    return name.starts_with("stress-") || name.starts_with("harden-") || name.starts_with("added-");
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

bool is_helper_name(std::string_view name) {
    static const Strings roles{"brute", "naive", "slow", "fast", "gen",  "check", "valid", "inter", "stress",
                               "ref",   "sol",   "main", "temp", "test", "wrong", "good",  "bad",   "debug"};
    return std::ranges::any_of(roles, [&](const std::string& role) { return name.starts_with(role); });
}

Owners::Owners(Path folder, std::vector<Path> files, std::set<std::string> sources)
    : folder_(std::move(folder)),
      files_(std::move(files)),
      sources_(std::move(sources)),
      file_sets_(group_files("")) {}

Owners::FileSets Owners::group_files(const std::string& further_name) const {
    const auto is_known = [&](const std::string& name) {
        return name == further_name || sources_.contains(name);
    };
    FileSets file_sets;
    for (const Path& file : files_) {
        const std::string relative = file.native().substr(folder_.native().size() + 1);
        const auto part = classify_test_file(relative, Naming::any);
        const std::string test = lowercase(part ? part->test : relative);
        const bool is_in_folder = contains(test, '/');
        FileSet& file_set = file_sets[{
            is_in_folder ? test.substr(0, test.find('/')) : name_in(test, is_known), is_in_folder}];
        file_set.files.push_back(file);
        file_set.has_settings = file_set.has_settings || file.filename() == folder_settings_name;
        file_set.has_only_saved = file_set.has_only_saved && is_saved_case(file);
        file_set.has_given_test = file_set.has_given_test || (part && !is_saved_case(file));
    }
    return file_sets;
}

Share Owners::share_of(const std::string& name) const {
    return sources_.contains(name) ? share_among(file_sets_, name) : share_among(group_files(name), name);
}

Share Owners::share_among(const FileSets& file_sets, const std::string& name) const {
    const bool can_own = can_name_problem(name);
    const auto has_given_own = [&](bool in_folder) {
        const auto own = file_sets.find({name, in_folder});
        return can_own && own != file_sets.end() && !own->second.has_only_saved;
    };
    const bool has_own_folder = has_given_own(true);
    Share share{.has_given_own = has_own_folder || has_given_own(false)};

    // A test is left out only on evidence, since one that is not run can hide a failure.
    const auto is_anothers = [&](const std::string& owner, bool is_in_folder, const FileSet& file_set) {
        if (!can_name_problem(owner)) return false;
        if (is_in_folder && (file_set.has_settings || has_own_folder)) return true;
        // Its source may have been renamed or removed since.
        if (is_in_folder && file_set.has_only_saved) return true;
        if (!sources_.contains(owner))
            return share.has_given_own && is_problem_label(name) && is_problem_label(owner);
        return share.has_given_own || is_problem_label(owner) || file_set.has_only_saved;
    };
    for (const auto& [key, file_set] : file_sets) {
        const auto& [owner, is_in_folder] = key;
        if (owner == name && can_own) {
            append(share.own, file_set.files);
        } else if (!is_anothers(owner, is_in_folder, file_set)) {
            append(share.common, file_set.files);
            share.has_given_common = share.has_given_common || file_set.has_given_test;
        } else {
            if (share.others.empty() || share.others.back() != owner) share.others.push_back(owner);
            // big.py may be the generator of big1.in.
            const bool is_sure = file_set.has_settings ||
                                 (sources_.contains(owner) && (is_in_folder || is_problem_label(owner)));
            share.is_doubtful = share.is_doubtful || !is_sure;
        }
    }
    return share;
}

bool Owners::has_other_problems(const std::string& name) const {
    const auto is_problem = [&](const std::string& source) {
        return can_name_problem(source) && !is_helper_name(source);
    };
    return is_problem(name) && std::ranges::any_of(sources_, [&](const std::string& source) {
               return is_problem(source) && is_problem_label(source) == is_problem_label(name) &&
                      !contains(possible_problems(source), name) &&
                      !contains(possible_problems(name), source);
           });
}

}  // namespace grader::formats
