#include <algorithm>

#include "spec/layout.hpp"

namespace grader::spec {

std::string tidied(std::string_view sample) {
    std::string text;
    for (const char letter : sample) {
        if (letter == '\n') {
            if (text.ends_with(' ')) text.pop_back();
            if (!text.empty()) text += '\n';
        } else if (is_space(letter)) {
            if (!text.empty() && !is_space(text.back())) text += ' ';
        } else if (static_cast<unsigned char>(letter) < ' ') {
            return "";
        } else {
            text += letter;
        }
    }
    while (!text.empty() && is_space(text.back())) text.pop_back();
    return text.empty() ? text : text + '\n';
}

Sample lines_of(std::string_view text) {
    Sample sample;
    while (!text.empty()) {
        SampleLine& line = sample.emplace_back();
        line.text = text.substr(0, text.find('\n'));
        text.remove_prefix(line.text.size() + 1);
        for (std::size_t start = 0; start < line.text.size(); start += line.tokens.back().size() + 1)
            line.tokens.push_back(line.text.substr(start, line.text.find(' ', start) - start));
    }
    return sample;
}

std::string without_blank_lines(std::string text) {
    const auto both_end_lines = [](char one, char other) { return one == '\n' && other == '\n'; };
    text.erase(std::unique(text.begin(), text.end(), both_end_lines), text.end());
    return text;
}

}  // namespace grader::spec
