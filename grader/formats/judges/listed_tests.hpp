// What the readers of judges' settings share: tests that a file lists by name, in subtasks.
#pragma once

#include <map>

#include "formats/folders/plain_folder.hpp"

namespace grader::formats {

class ListedTests : protected PackageReader {
public:
    ListedTests(const PackageReader& package, const Path& settings);

protected:
    // Empty, after noting why, unless the node names a file within the folders.
    Path file_named(const Node* node);

    // As file_named(), but without a node the file is empty.
    Path data_named(const Node* node);

    // The test's index. One that is listed again, with the same files and settings, is the same test.
    std::size_t add(TestCase test);

    Program program_named(const Node* node);

    void refuse_key(const Node& object, const char* key);
    void refuse_checker(const Node& node, const std::string& reason = "");  // by default, that it is unknown

    // Checks the subtasks, whose tests and weights may be in any order, and names the files that are not
    // used.
    void finish();

    SettingsReader nodes_;
    const Node top_;
    std::vector<Path> folders_;  // in which a test's files are looked for

private:
    Path settings_;
    std::map<Digest, std::size_t> indexes_;
    std::map<std::pair<Path, Path>, std::string> first_names_;
    std::map<std::string, int> name_uses_;
    std::vector<Path> named_files_;
    Path empty_file_;
};

// Judges group tests that no list names by the numbers at the end of their names, as in sum2-5.
struct NumberedName {
    std::string before;  // all up to the last number
    std::int64_t number = 0;
};
std::optional<NumberedName> split_last_number(std::string_view name);

}  // namespace grader::formats
