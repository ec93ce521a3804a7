#include "formats/contest/companion.hpp"

#include <algorithm>
#include <cmath>

#include "formats/contest/owners.hpp"

namespace grader::formats {
namespace {

// A file that the solution finds by a pattern, as in Hacker Cup, is the standard stream here.
std::string named_stream(NodeReader& reader, const Node& stream) {
    if (reader.string(stream.find("type")) != "file") return "";
    std::string name = reader.file_name(reader.required(stream, "fileName"));
    if (printable(name) != name) reader.wrong_kind(stream["fileName"], "a file name without a folder");
    return name;
}

// The extension sends 0 or null for a limit that it could not find.
void read_sent_limit(NodeReader& reader, const Node* node, std::int64_t unit, std::int64_t max,
                     std::int64_t& limit) {
    const std::int64_t most = max / unit;
    const double value = std::min(reader.number(node, 0, 1e18).value_or(0), static_cast<double>(most));
    if (value > 0) limit = static_cast<std::int64_t>(std::ceil(value)) * unit;
}

// The ASCII letters and digits of the text, in runs.
Strings plain_words(std::string_view text) {
    std::string spaced = lowercase(text);
    for (char& letter : spaced) {
        if (!is_digit(letter) && (letter < 'a' || letter > 'z')) letter = ' ';
    }
    return split_words(spaced);
}

std::string slug_of(std::string_view text) {
    std::string slug;
    for (const std::string& word : plain_words(text)) {
        if (!slug.empty() && slug.size() + word.size() >= 40) break;
        slug += (slug.empty() ? "" : "_") + word.substr(0, 40);
    }
    return slug;
}

}  // namespace

SentProblem read_sent_problem(NodeReader& reader, const Node& root) {
    SentProblem sent;
    if (root.kind != Node::Kind::object) {
        reader.wrong_kind(root, "an object");
        return sent;
    }
    sent.title = clip(printable(trim(reader.string(reader.required(root, "name")).value_or(""))), 200);
    sent.url = clip(printable(reader.string(root.find("url")).value_or("")), 2000);
    read_sent_limit(reader, root.find("timeLimit"), millisecond, max_time_limit, sent.limits.time);
    read_sent_limit(reader, root.find("memoryLimit"), mib, max_memory_limit, sent.limits.memory);
    sent.is_interactive = reader.boolean(root.find("interactive")).value_or(false);
    if (!sent.is_interactive && root["input"].find("pattern") == nullptr)
        sent.files = {named_stream(reader, root["input"]), named_stream(reader, root["output"])};
    sent.batch = reader.string(root["batch"].find("id")).value_or("");
    sent.batch_size = reader.integer(root["batch"].find("size"), 1, INT32_MAX).value_or(1);
    const std::vector<Node>& tests = reader.list(reader.required(root, "tests"));
    if (tests.size() > max_samples) {
        reader.error(*root.find("tests"), over_limit(max_samples, "sample"));
        return sent;
    }
    for (const Node& test : tests) {
        sent.samples.push_back({reader.string(reader.required(test, "input")).value_or(""),
                                reader.string(test.find("output")).value_or("")});
    }
    return sent;
}

Strings names_for(const SentProblem& sent) {
    std::string_view title = sent.title;
    if (title.starts_with("Problem ")) title.remove_prefix(8);
    // "A. Sum", "C2: Sum" and "A - Sum", but not "A + B" or "K-th Sum".
    const std::string label = lowercase(title.substr(0, title.find_first_of(".: ")));
    const std::string_view rest = title.substr(label.size());
    const bool has_label = is_problem_label(label) && (rest.empty() || rest.starts_with(". ") ||
                                                       rest.starts_with(": ") || rest.starts_with(" - "));
    std::string slug = slug_of(title);
    // What is left of a title in another script, such as its one digit, does not tell the problem.
    const bool is_remnant = !has_label && std::ranges::count_if(slug, is_letter) < 2 &&
                            std::ranges::any_of(title, [](char letter) { return (letter & 0x80) != 0; });
    if (slug.empty() || (is_remnant && !sent.url.empty())) {
        const Strings address = plain_words(sent.url);
        slug = address.empty() ? "problem" : slug_of(address.back());
    }
    if (!can_name_problem(slug)) slug = "problem_" + slug;
    return has_label && label != slug ? Strings{label, slug} : Strings{slug};
}

}  // namespace grader::formats
