// How the grader tells a file that it wrote, and that nobody has changed since, from every other file.
//
// It tags the file with a digest of its bytes and its kind: in an extended attribute, or in the cache where
// the file can have none. A report that may pass through git or an archive also carries a checksum in its
// text.
#pragma once

#include "base/data.hpp"
#include "base/files.hpp"

namespace grader {

// What a file is for. One kind never replaces another. Tags hold these numbers, so new kinds go last.
enum class FileKind : std::uint8_t {
    users,  // the user's from the start, like a new source or test: it is not tagged
    json_report,
    junit_report,
    markdown_report,
    html_report,
    csv_report,
    marks,
    feedback_page,
    student_source,
    generated_test,
    package,
    received_sample,
    gradescope_results,
    statement,
};

// Tags `staged`, a file or a link that is about to be renamed to `destination`.
void tag_as_written(const Path& staged, const Path& destination, FileKind kind);

// Does not follow a link.
bool is_as_written(const Path& file, FileKind kind);

// The two texts, with the checksum of both between them.
std::string with_checksum(FileKind kind, std::string_view before, std::string_view after);

}  // namespace grader
