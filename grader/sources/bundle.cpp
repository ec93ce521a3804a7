#include "sources/bundle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/printable.hpp"
#include "sources/lexer.hpp"

namespace grader::sources {
namespace {

constexpr std::size_t max_include_depth = 200;

// A piece of a source that bundling replaces or keeps track of.
struct Directive {
    std::string_view name;     // such as "ifndef", or "__has_include" within another
    std::string_view operand;  // its first word, or a header's name with its quotes or brackets
    std::size_t begin = 0;
    std::size_t end = 0;  // of the operand
};

struct Header {
    const SourceFile* file = nullptr;
    std::vector<Directive> directives;
    std::string_view guard;  // the macro of an #ifndef around all of it
    bool has_pragma_once = false;
    std::vector<std::vector<int>> written_under;  // the open branches at each copy so far
};

std::string_view operand_at(std::string_view text, const Token& token) {
    const std::size_t close = text.find_first_of(">\n", token.offset);
    const bool is_bracketed = token.text == "<" && close != std::string_view::npos;
    return is_bracketed ? text.substr(token.offset, close + 1 - token.offset)
                        : text.substr(token.offset, token.end - token.offset);
}

// Reads "#if !defined(X)" as "#ifndef X".
Directive read_directive(std::string_view text, const Token& hash, Lexer lexer) {
    std::string_view name = lexer.next().text;
    Token first = lexer.next();
    if (name == "if" && first.text == "!" && lexer.next().text == "defined") {
        const bool has_brackets = lexer.peek().text == "(";
        if (has_brackets) lexer.next();
        first = lexer.next();
        if (has_brackets) lexer.next();
        if (lexer.next().is_line_end()) name = "ifndef";
    }
    const std::string_view operand = operand_at(text, first);
    return {name, operand, hash.offset, first.offset + operand.size()};
}

std::string_view guard_among(const std::vector<Directive>& directives) {
    const auto is_pragma = [](const Directive& one) { return one.name == "pragma" && one.operand == "once"; };
    const std::vector<Directive> others = filtered(directives, std::not_fn(is_pragma));
    if (others.size() < 3 || others[0].name != "ifndef" || others[1].name != "define" ||
        others[0].operand != others[1].operand)
        return "";
    int depth = 0;
    for (const Directive& directive : others) {
        depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
        if ((depth == 0 && &directive != &others.back()) || (depth == 1 && directive.name.starts_with("el")))
            return "";
    }
    return others[0].operand;
}

Header read_header(const SourceFile& file) {
    Header header{&file};
    bool has_code_outside_conditions = false;
    bool starts_directive = true;
    for (Lexer lexer(file.text, Syntax::c); const Token token = lexer.next();) {
        if (!token.is_in_directive) {
            has_code_outside_conditions = has_code_outside_conditions || !token.is_conditional;
        } else if (starts_directive) {
            const Directive& added = header.directives.emplace_back(read_directive(file.text, token, lexer));
            if (added.name == "pragma" && added.operand == "once") header.has_pragma_once = true;
        } else if (token.text == "__has_include" && lexer.peek().text == "(") {
            lexer.next();
            const Token first = lexer.next();
            const std::string_view operand = operand_at(file.text, first);
            const std::size_t close = file.text.find(')', first.offset + operand.size());
            if (close != std::string::npos)
                header.directives.push_back({token.text, operand, token.offset, close + 1});
        }
        starts_directive = !token.is_in_directive || token.is_line_end();
    }
    if (!has_code_outside_conditions) header.guard = guard_among(header.directives);
    return header;
}

class Bundler {
public:
    Bundler(const Sources& sources, const std::vector<Path>& provided) : sources_(sources) {
        std::map<std::string_view, int> changes;  // how often each macro is defined or undefined
        for (const SourceFile& file : sources.files) {
            if (contains(provided, file.original)) continue;
            const auto [entry, is_new] = headers_.try_emplace(real_path(file.original), read_header(file));
            by_staged_path_[file.path] = &entry->second;
            for (const Directive& directive : entry->second.directives) {
                if (is_new && is_among(directive.name, "define undef")) ++changes[directive.operand];
            }
        }
        // A macro that others set too says nothing about whether this header has been read.
        for (auto& [path, header] : headers_) {
            if (changes[header.guard] != 1) header.guard = "";
        }
    }

    std::string run() {
        write_header(*by_staged_path_.at(sources_.files.front().path), 0);
        return std::move(text_);
    }

private:
    Header* resolve(const Header& includer, std::string_view operand) const {
        if (operand.size() < 3 || (operand.front() != '"' && operand.front() != '<')) return nullptr;
        Strings folders = sources_.include_folders;
        if (operand.front() == '"') folders.insert(folders.begin(), Path(includer.file->path).parent_path());
        for (const std::string& folder : folders) {
            const auto found = by_staged_path_.find(
                (Path(folder) / operand.substr(1, operand.size() - 2)).lexically_normal());
            if (found != by_staged_path_.end()) return found->second;
        }
        return nullptr;
    }

    bool is_surely_included(const Header& header) const {
        return std::ranges::any_of(header.written_under, [&](const std::vector<int>& earlier) {
            return std::ranges::mismatch(earlier, branches_).in1 == earlier.end();
        });
    }

    void start_line() {
        if (!text_.empty() && text_.back() != '\n') text_ += '\n';
    }

    void write_header(Header& header, std::size_t depth) {
        if ((header.has_pragma_once || !header.guard.empty()) && is_surely_included(header)) return;
        const Place place{display_path(header.file->original)};
        if (depth > max_include_depth)
            throw Refusal{
                {{place, fmt::format("includes are nested more than {} deep; does it lack #pragma once?",
                                     max_include_depth)}}};
        if (std::ssize(text_) > max_source_size)
            throw Refusal{{{place, "the bundle exceeds the limit of " + format_size(max_source_size)}}};
        const bool needs_guard = header.has_pragma_once && header.guard.empty() &&
                                 (!branches_.empty() || !header.written_under.empty());
        header.written_under.push_back(branches_);
        start_line();
        if (needs_guard)
            text_ += fmt::format("#ifndef BUNDLED_{0}\n#define BUNDLED_{0}\n",
                                 header.file - sources_.files.data());
        write_body(header, depth);
        start_line();
        if (needs_guard) text_ += "#endif\n";
    }

    void write_body(const Header& header, std::size_t depth) {
        const std::string& source = header.file->text;
        const std::size_t outer_branches = branches_.size();
        std::size_t copied = 0;
        const auto leave_out = [&](const Directive& directive) {
            text_.append(source, copied, directive.begin - copied);
            copied = directive.end;
        };
        for (const Directive& directive : header.directives) {
            const std::string_view name = directive.name;
            const bool is_guard = name == "ifndef" && !header.guard.empty() &&
                                  directive.operand == header.guard && branches_.size() == outer_branches;
            if (is_among(name, "else elif elifdef elifndef endif") && branches_.size() > outer_branches)
                branches_.pop_back();
            if (is_among(name, "if ifdef ifndef else elif elifdef elifndef") && !is_guard)
                branches_.push_back(++branch_count_);
            if (name == "pragma" && directive.operand == "once") leave_out(directive);
            Header* wanted =
                is_among(name, "include __has_include") ? resolve(header, directive.operand) : nullptr;
            if (wanted == nullptr) continue;
            leave_out(directive);
            if (name == "include") {
                write_header(*wanted, depth + 1);
                if (source[copied] == '\n' && (text_.empty() || text_.back() == '\n')) ++copied;
            } else {
                text_ += '1';
            }
        }
        text_.append(source, copied);
    }

    const Sources& sources_;
    std::map<Path, Header> headers_;  // by real path, since two names may lead to one file
    std::map<std::string, Header*> by_staged_path_;
    std::vector<int> branches_;  // of the conditions that are open, each with a number of its own
    int branch_count_ = 0;
    std::string text_;
};

}  // namespace

std::string bundle(const Sources& sources, const std::vector<Path>& provided) {
    return Bundler(sources, provided).run();
}

}  // namespace grader::sources
