// Changes to config.json or grader.json that leave the rest of it, comments included, as the user wrote it.
#pragma once

#include "base/user_files.hpp"
#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::workspace {

// Edits the text in memory. What cannot be done is refused.
class ConfigEdit {
public:
    // A file that does not exist starts as `blank`.
    explicit ConfigEdit(Path config, std::string blank = "{\n  \"version\": 1,\n  \"problems\": {}\n}\n");

    // Adds the JSON text `entry` as the last problem.
    void add_problem(const std::string& name, const std::string& entry);

    // Gives a key at the top this JSON text as its value.
    void set(const std::string& key, const std::string& value);

    // Picks a name containing `stem` under which a new test is in exactly the wanted subtasks, is no sample,
    // and is hidden unless every test is shown. The name is chosen to fit the patterns, and is added to the
    // lists that it cannot fit.
    std::string register_test(const std::string& problem, const std::string& stem, const Indexes& wanted);

    void stage(UserFiles& files) const;

    struct Insertion {
        int line;
        int column;
        std::string text;
    };

private:
    void insert(std::vector<Insertion> insertions);

    Path config_;
    std::optional<std::string> old_text_;
    std::string text_;
};

}  // namespace grader::workspace
