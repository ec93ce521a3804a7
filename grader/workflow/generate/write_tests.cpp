#include "workflow/generate/write_tests.hpp"

#include <unistd.h>

#include "base/printable.hpp"

namespace grader::workflow {

TestFolder::TestFolder(Path folder, const Path& cache, const Problem& problem, const Prepared& prepared)
    : folder_(std::move(folder)),
      record_(cache / "written" / digest_of(real_path(folder_).native()).hex()),
      problem_(problem) {
    for (std::size_t i = 0; i < prepared.tests.size(); ++i) {
        const auto& test = prepared.tests[i];
        if (!test) continue;
        files_[problem.rules.tests[i].name + ".in"] = test->input.content;
        files_[problem.rules.tests[i].name + ".out"] = test->answer.content;
    }
    const Strings fields = split(is_file(record_) ? read_file(record_) : "", '\0');
    for (std::size_t i = 0; i + 1 < fields.size(); i += 2) written_[fields[i]] = fields[i + 1];
}

bool TestFolder::is_own(const std::string& name) const {
    const auto known = written_.find(name);
    return known != written_.end() && is_file(folder_ / name) &&
           digest_of_path(folder_ / name).hex() == known->second;
}

Diagnostics TestFolder::conflicts() const {
    Diagnostics errors;
    for (const auto& [name, content] : files_) {
        const Path file = folder_ / name;
        std::error_code ignored;
        if (!exists(symlink_status(file, ignored)) || is_own(name) ||
            (is_file(file) && digest_of_path(file) == content.digest))
            continue;
        errors.push_back({{file},
                          "--out would overwrite this file, which the grader did not write; remove it, or "
                          "choose another folder"});
    }
    return errors;
}

Strings TestFolder::write() {
    make_folders(record_.parent_path());
    for (const auto& [name, content] : files_) {
        const Path file = folder_ / name;
        // One that was there already, by someone's hand, stays theirs.
        if (is_file(file) && digest_of_path(file) == content.digest) continue;
        make_folders(file.parent_path());
        ::unlink(file.c_str());
        content.data.write_to(file);
        written_[name] = content.digest.hex();
    }
    std::set<std::string> tests;
    for (const TestCase& test : problem_.rules.tests) tests.insert(test.name);
    Strings others;
    for (const Path& file : list_files(folder_)) {
        const Path name = file.lexically_relative(folder_);
        if ((name.extension() == ".in" || name.extension() == ".out") &&
            !tests.contains(Path(name).replace_extension()))
            others.push_back(name);
    }
    std::string record;
    for (const auto& [name, digest] : written_)
        record.append(name).append(1, '\0').append(digest).append(1, '\0');
    replace_file(record_, record);
    Strings lines{"wrote " + count_of(files_.size() / 2, "test") + " to " + folder_.string()};
    if (!others.empty())
        lines.push_back("also there, but not tests of this problem: " + clip(join(others, ", "), 300));
    return lines;
}

}  // namespace grader::workflow
