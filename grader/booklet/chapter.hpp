// One problem's statement in one language, with its placeholders filled in.
#pragma once

#include <functional>

#include "model/problem.hpp"

namespace grader::booklet {

constexpr Bytes max_markdown_size = mib;
constexpr Bytes max_sample_size = 64 * kib;
constexpr Bytes max_chapter_size = 32 * mib;  // of its text, and again of its pictures

struct Sample {
    std::string input;
    std::string answer;
    std::string
        dialogue;  // in their place. A line starts with < if the solution reads it, and otherwise with >.
};

// Asked only if they are to be shown.
using Samples = std::function<std::vector<Sample>()>;

struct Chapter {
    const Problem* problem = nullptr;
    Path file;
    std::string language;
    std::string title;  // in Markdown, like the body
    std::string body;
    Strings warnings;

    std::string markdown() const { return "# " + title + "\n\n" + body; }
};

// Without `samples` it is for a judge that prints the limits and the samples by itself. Refuses a statement
// that has mistakes.
Chapter make_chapter(const Problem& problem, const Path& file, const Samples& samples);

struct Picture {
    Path file;
    std::string media_type;
    std::string bytes;
};

std::string without_percent_escapes(std::string_view address);

// Nothing, and `why_not`, unless the address is that of a picture in or under the statement's folder.
std::optional<Picture> find_picture(const Path& statement, const std::string& address, std::string& why_not);

}  // namespace grader::booklet
