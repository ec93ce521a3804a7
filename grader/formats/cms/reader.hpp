// What the readers of CMS and TPS tasks share: a task's programs and tests, and where mistakes go.
#pragma once

#include "formats/syntax/node.hpp"
#include "model/problem.hpp"

namespace grader::formats::cms {

struct Line {
    Place place;
    std::string text;  // trimmed, and not empty
};

class Reader {
public:
    Reader(Problem& loaded, Languages& known, Diagnostics& mistakes);

    Problem& problem;
    Rules& rules;
    Languages& languages;
    Diagnostics& errors;
    const Path& root;

    void error(const Place& place, const std::string& message);
    void warn(const Place& place, const std::string& message);
    void note(const std::string& message);

    // False once there are too many mistakes, tests or subtasks to go on.
    bool goes_on() const;

    std::vector<Line> lines_of(const Path& file);

    // Splits as a shell does, though nothing is expanded.
    Strings shell_words(const Place& place, std::string_view text);

    // Empty if nothing tells. A script's #! line can.
    std::string language_for(const Path& file) const;

    Program program(const Path& file);

    // The source of one of these, given from the root and without an extension.
    std::optional<Program> find_program(const Strings& names, std::string_view role,
                                        bool any_will_do = false);

    // False, after noting why, if the file is not one of the task's own.
    bool owns(const Path& file);

    // These do nothing, after noting why, if there is no room.
    void add_test(const Place& place, TestCase test);
    void add_subtask(const Place& place, Subtask subtask);

    // Leaves out the subtasks that have no tests. Points for one of them are a mistake.
    void drop_empty_subtasks(const Place& place);

private:
    std::map<Strings, std::optional<Program>> found_;
    Bytes argument_bytes_ = 0;
    bool is_full_ = false;
};

}  // namespace grader::formats::cms
