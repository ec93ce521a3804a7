#include "classwork/stub_secrets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/encoding.hpp"

namespace grader::classwork {
namespace {

// Shorter lines, such as "}" or "else", are in every program.
constexpr std::size_t shortest_secret_line = 6;
// A compiler may show only the middle of a long line.
constexpr std::size_t shortest_excerpt = 24;

std::string without_spaces(std::string text) {
    std::erase_if(text, is_space);
    return text;
}

// Calls `visit` with the place of each number of several digits.
void for_each_number(const std::string& text, const auto& visit) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
        if (end - at > 1 && (at == 0 || !is_identifier_letter(text[at - 1]))) visit(at, end - at);
        at = std::max(end, at + 1);
    }
}

struct SourceParts {
    std::set<std::string> lines;
    std::set<std::string> literals;

    void read(const Path& file) {
        if (why_unreadable(file, max_source_size)) return;
        for (const std::string& line : split_lines(clean_text(read_file(file)).value_or(""))) {
            if (without_spaces(line).size() >= shortest_secret_line) lines.insert(without_spaces(line));
            for_each_number(
                line, [&](std::size_t at, std::size_t size) { literals.insert(line.substr(at, size)); });
            // The names of headers are the interface.
            for (const char quote : trim(line).starts_with("#include") ? "" : std::string("\"'")) {
                const Strings parts = split(line, quote);
                for (std::size_t i = 1; i + 1 < parts.size(); i += 2) {
                    if (trim(parts[i]).size() > 2) literals.insert(parts[i]);
                }
            }
        }
    }
};

}  // namespace

StubSecrets::StubSecrets(const HandedIn& handed, const Problem& problem) {
    std::vector<Path> stubs = handed.program.extra_sources;
    if (!handed.program.overlay.empty()) append(stubs, list_files(handed.program.overlay));
    SourceParts secret;
    SourceParts known;
    for (const Path& file : stubs) secret.read(file);
    for (const WorkFile& file : handed.files) known.read(file.path);
    for (const Path& file : problem.authoring.attachments) known.read(file);
    std::ranges::set_difference(secret.lines, known.lines, std::inserter(lines_, lines_.end()));
    std::ranges::set_difference(secret.literals, known.literals, std::inserter(literals_, literals_.end()));
}

bool StubSecrets::quotes_stub(const std::string& line) const {
    const std::string text = without_spaces(line);
    // Without a gutter such as "12 |", and the dots of a clipped line.
    const std::size_t start = text.find_first_not_of("0123456789|.");
    const std::string quoted =
        start == std::string::npos ? "" : text.substr(start, text.find_last_not_of('.') + 1 - start);
    return std::ranges::any_of(lines_, [&](const std::string& secret) {
        return contains_text(text, secret) ||
               (quoted.size() >= shortest_excerpt && contains_text(secret, quoted));
    });
}

std::string StubSecrets::removed_from(const std::string& message) const {
    if (lines_.empty() && literals_.empty()) return message;
    Strings kept;
    bool follows_quote = false;
    for (std::string line : split(message, '\n')) {
        const bool only_points =
            !trim(line).empty() && line.find_first_not_of(" \t|^~-") == std::string::npos;
        if (follows_quote && only_points) continue;
        if ((follows_quote = quotes_stub(line))) {
            kept.emplace_back("    [a line of the problem's own code]");
            continue;
        }
        for (const std::string& literal : literals_) {
            if (is_number(literal)) continue;
            for (const char quote : {'"', '\''})
                line = replace_all(line, fmt::format("{0}{1}{0}", quote, literal), "[hidden]");
        }
        // As in: Assertion `f(2) == 4' failed
        for (const std::string& piece : split(substitute(line, {{"`", "'"}, {"‘", "'"}, {"’", "'"}}), '\'')) {
            const auto has_it = [&](const std::string& secret) {
                return contains_text(secret, without_spaces(piece));
            };
            if (std::ranges::any_of(piece, is_digit) && piece.find_first_of("(=") != std::string::npos &&
                std::ranges::any_of(lines_, has_it))
                line = replace_all(line, piece, "[hidden]");
        }
        std::string blanked;
        std::size_t copied = 0;
        for_each_number(line, [&](std::size_t at, std::size_t size) {
            // The number of a line or a column is not the stub's.
            const std::string_view before = std::string_view(line).substr(0, at);
            if (!literals_.contains(line.substr(at, size)) || before.ends_with(':') ||
                before.ends_with("line "))
                return;
            blanked.append(line, copied, at - copied).append("[hidden]");
            copied = at + size;
        });
        kept.push_back(blanked + line.substr(copied));
    }
    return join(kept, "\n");
}

}  // namespace grader::classwork
