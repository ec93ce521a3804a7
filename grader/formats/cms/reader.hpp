// What CMS and TPS tasks add to a package: programs that may be scripts, and tests that are listed line by
// line.
#pragma once

#include "formats/package.hpp"

namespace grader::formats::cms {

struct Line {
    Place place;
    std::string text;  // trimmed, and not empty
};

class Reader : public PackageReader {
public:
    explicit Reader(const PackageReader& package);

    std::vector<Line> lines_of(const Path& file);

    // Splits as a shell does, though nothing is expanded.
    Strings shell_words(const Place& place, std::string_view text);

    // Empty if nothing tells. A script's #! line can.
    std::string language_for(const Path& file) const;

    Program program(const Path& file);

    // The source of one of these, given from the root and without an extension.
    std::optional<Program> find_program(const Strings& names, std::string_view role,
                                        bool any_will_do = false);

    // For the file's language, with the headers or Pascal units beside it.
    void add_stub(const Path& file);

    // Does nothing, after noting why, if there is no room.
    void add_subtask(const Place& place, Subtask subtask);

    // Leaves out the subtasks that have no tests. Points for one of them are a mistake.
    void drop_empty_subtasks(const Place& place);

private:
    std::map<Strings, std::optional<Program>> found_;
};

inline bool is_stub_library(const Path& file) {
    return file.extension() == ".h" || file.native().ends_with("lib.pas");
}

}  // namespace grader::formats::cms
