// For checkers. One function can read both the jury's answer and the contestant's output: what is wrong with
// the output is WA, and the same fault in the answer or the input is a judge error.
//
//     int main(int argc, char** argv) {
//         grader::Check check(argc, argv);
//         const auto n = check.input.integer("n", 2, 1000);
//         for (grader::Tokens* in : {&check.answer, &check.output})
//             in->require(n % in->integer("the divisor", 2, n) == 0, "this does not divide n");
//     }  // accepts, if the output ends here
#pragma once

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// A file as tokens, with any white space between them.
class Tokens {
public:
    Tokens(const char* path, const char* role, bool is_jurys)
        : file_(std::fopen(path, "rb")), role_(role), is_jurys_(is_jurys || file_ == nullptr) {
        require(file_ != nullptr, "it cannot be opened");
    }
    Tokens(const Tokens&) = delete;
    Tokens& operator=(const Tokens&) = delete;
    ~Tokens() { std::fclose(file_); }

    std::string token(std::string_view name, std::size_t max_length = std::size_t{1} << 26) {
        if (at_end()) reject("expected " + std::string(name) + ", found the end");
        std::string text;
        for (int letter = std::getc(file_); letter != EOF; letter = std::getc(file_)) {
            if (is_space(letter)) {
                std::ungetc(letter, file_);
                break;
            }
            if (text.size() == max_length) reject(std::string(name) + " is too long");
            text += static_cast<char>(letter);
        }
        return text;
    }

    // Without a plus sign or leading zeros.
    long long integer(std::string_view name, long long min, long long max) {
        const std::string text = token(name);
        long long value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        if (std::to_string(value) != text || value < min || value > max)
            reject_token(name, "an integer from " + std::to_string(min) + " to " + std::to_string(max), text);
        return value;
    }

    // Decimal, perhaps with an exponent. Never nan or inf.
    double real(std::string_view name, double min, double max) {
        const std::string text = token(name);
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        if (text.find_first_not_of("0123456789+-.eE") != std::string::npos || *end != '\0' || value < min ||
            value > max)
            reject_token(name, "a number from " + std::to_string(min) + " to " + std::to_string(max), text);
        return value;
    }

    std::string choice(std::string_view name, const std::vector<std::string>& words) {
        const std::string text = token(name);
        std::string listed;
        for (const std::string& word : words) {
            if (word == text) return word;
            listed += (listed.empty() ? "" : " or ") + word;
        }
        reject_token(name, listed, text);
    }

    bool at_end() {
        int letter = std::getc(file_);
        for (; is_space(letter); letter = std::getc(file_)) line_ += letter == '\n' ? 1 : 0;
        return std::ungetc(letter, file_) == EOF;
    }

    void require(bool holds, std::string_view otherwise) const {
        if (!holds) reject(std::string(otherwise));
    }

    // The words and statuses are those of testlib's protocol.
    [[noreturn]] void reject(const std::string& reason) const {
        std::fprintf(stderr, "%s %s, line %lld: %s\n", is_jurys_ ? "FAIL" : "wrong answer", role_, line_,
                     reason.c_str());
        std::exit(is_jurys_ ? 3 : 1);
    }

private:
    static bool is_space(int letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

    [[noreturn]] void reject_token(std::string_view name, const std::string& wanted,
                                   const std::string& text) const {
        std::string shown = text.substr(0, 40);
        for (char& letter : shown) letter = letter >= ' ' && letter <= '~' ? letter : '?';
        reject(std::string(name) + " must be " + wanted + ", found \"" + shown + "\"");
    }

    std::FILE* file_;
    const char* role_;
    bool is_jurys_;
    long long line_ = 1;
};

class Check {
public:
    Check(int argc, char** argv)
        : input(argc > 3 ? argv[1] : "", "input", true),
          answer(argv[3], "answer", true),
          output(argv[2], "output", false) {}
    Check(const Check&) = delete;
    Check& operator=(const Check&) = delete;
    ~Check() { output.require(output.at_end(), "there is more than was asked for"); }

    Tokens input;
    Tokens answer;
    Tokens output;
};

}  // namespace grader
