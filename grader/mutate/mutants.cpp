#include "mutate/mutants.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "base/printable.hpp"
#include "mutate/code.hpp"
#include "mutate/numbers.hpp"

namespace grader::mutate {
namespace {

using Site = Mutant::Site;

struct Confusion {
    std::string_view meant;
    std::string_view written;
};

constexpr Confusion confused_operators[] = {
    {"<", "<="}, {"<=", "<"}, {">", ">="},  {">=", ">"},  {"==", "<="},  {"==", ">="},
    {"!=", "<"}, {"!=", ">"}, {"&&", "||"}, {"||", "&&"}, {"and", "or"}, {"or", "and"},
    {"+", "-"},  {"-", "+"},  {"+=", "="},  {"-=", "+="}, {"|=", "="},   {"//", "/"}};

// Each is also tried the other way round.
constexpr Confusion confused_functions[] = {{"min", "max"},
                                            {"min_element", "max_element"},
                                            {"lower_bound", "upper_bound"},
                                            {"front", "back"},
                                            {"floor", "ceil"},
                                            {"bisect_left", "bisect_right"},
                                            {"any", "all"}};

constexpr Confusion confused_values[] = {{"true", "false"}, {"True", "False"}};

constexpr std::string_view wide_integers = "long int64_t uint64_t __int64 ll LL ull lli i64";
constexpr std::string_view type_words = "int long short char bool float double unsigned signed auto void";

// Statements that are not about the answer.
constexpr std::string_view incidental_words =
    "sync_with_stdio tie assert static_assert cerr stderr freopen reserve setrecursionlimit import __name__ "
    "include pragma template operator";

class MutantFinder {
public:
    MutantFinder(const std::string& source, Syntax syntax) : source_(source), code_(source, syntax) {}

    std::vector<Mutant> find() {
        for (std::size_t index = 1; index < code_.size(); ++index) {
            const Span statement = code_.statement_at(index);
            if (code_.holds(statement, incidental_words)) continue;
            if (code_[index].is_in_directive && !code_.holds(statement, "define")) continue;
            if (code_.is_binary_operator(index)) change_operator(index);
            if (code_[index].kind == Token::Kind::number) change_number(index);
            if (code_[index].kind == Token::Kind::word) change_word(index);
            if (code_.is(index, "if elif")) drop_case(index);
            if (code_.starts_statement(index)) drop_statement(index);
        }
        return std::move(found_);
    }

private:
    static std::string shown(std::string_view text) {
        return "`" + clip(join(split_words(text), " "), 60) + "`";
    }

    // Types and constants are settled when a program is compiled.
    bool is_decided_at_run_time(std::size_t index) const {
        const Span statement = code_.statement_at(index);
        const bool is_constant = code_.is(statement.first, "const") && statement.last - statement.first < 8;
        return !code_.is_python() && !code_[index].is_in_directive && code_.is_in_function(index) &&
               !code_.is_in_template_arguments(index) && !is_array_size(index) && !is_constant &&
               !code_.holds({statement.first, index}, "constexpr static case");
    }

    bool is_array_size(std::size_t index) const {
        const std::size_t bracket = code_[index].parent;
        if (code_.is_python() || !code_.is(bracket, "[")) return false;
        const std::size_t first = code_.statement_at(bracket).first;
        const bool declares = code_.is(first, type_words) || code_[first + 1].kind == Token::Kind::word;
        return declares && !code_.is(first, "return else") && code_[bracket].parent == code_[first].parent &&
               !code_.holds({first, bracket}, "=");
    }

    void add(Span changed, std::string_view replacement, Site site, Span around) {
        const Stretch bytes{code_[changed.first].offset, code_[changed.last].end};
        if (!seen_.emplace(bytes.offset, bytes.end, replacement).second) return;
        const bool is_dropped = replacement.empty() || replacement == "pass";
        const std::string_view before = std::string_view(source_).substr(0, bytes.offset);
        found_.push_back({.changed = bytes,
                          .replacement = std::string(replacement),
                          .line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
                          .change = shown(code_.text_of(changed)) +
                                    (is_dropped ? " is dropped" : " becomes " + shown(replacement)),
                          .site = is_decided_at_run_time(changed.first) ? site : Site::none,
                          .around = {code_[around.first].offset, code_[around.last].end}});
    }

    void add_in_expression(Span changed, std::string_view replacement) {
        const Span around = code_.expression_at(changed.first);
        const bool is_condition = code_.is(around.first - 2, "if while") && code_.is(around.last + 1, ")");
        add(changed, replacement, is_condition ? Site::condition : Site::expression, around);
    }

    void change_operator(std::size_t index) {
        const Span clause = code_.expression_at(index, "&& || and or");
        const bool has_no_order =
            code_.is(index, "== !=") && (code_.holds(clause, "end npos nullptr NULL None EOF scanf") ||
                                         code_[index + 1].kind == Token::Kind::literal);
        for (const auto& [meant, written] : confused_operators) {
            if (code_[index].text == meant && !has_no_order) add_in_expression({index, index}, written);
        }
        if (code_.is(index, "&& || and or") && !code_.is(index - 1, type_words)) {
            add_in_expression({clause.first, index}, "");
            add_in_expression({index, clause.last}, "");
        }
        const bool is_loop_bound = code_.is(index, "<") && code_.is(code_[index].parent - 1, "for");
        if (is_loop_bound && clause.last > index) lower_by_one({index + 1, clause.last});
        const bool has_plain_modulus = code_[index + 1].kind != Token::Kind::sign &&
                                       code_[index - 1].kind != Token::Kind::literal &&
                                       !code_.is(index + 2, "( [ . -> :: **");
        if (code_.is(index, "%") && has_plain_modulus) add_in_expression({index, index + 1}, "");
    }

    void lower_by_one(Span bound) {
        if (code_[bound.last].kind != Token::Kind::number)
            add_in_expression(bound, std::string(code_.text_of(bound)) + " - 1");
    }

    void change_number(std::size_t index) {
        const bool is_exit_status =
            code_.is(index - 2, "exit") || (code_.is(index - 1, "return") && code_.is(index + 1, ";") &&
                                            code_.is(index, "0") && is_in_main(index));
        if (is_exit_status) return;
        const bool is_size = is_array_size(index) || code_.is_in_template_arguments(index);
        for (const std::string& number : mistaken_numbers(code_[index].text, is_size))
            add_in_expression({index, index}, number);
    }

    bool is_in_main(std::size_t index) const {
        while (code_[index].parent != 0) index = code_[index].parent;
        return code_.is(code_[index - 1].partner - 1, "main");
    }

    void change_word(std::size_t index) {
        const Span word{index, index};
        const auto swap = [&](const Confusion& pair) {
            if (code_[index].text == pair.meant) add_in_expression(word, pair.written);
            if (code_[index].text == pair.written) add_in_expression(word, pair.meant);
        };
        for (const Confusion& pair : confused_values) swap(pair);
        const bool is_declared = code_.is(index - 1, type_words) || code_.is(index - 1, "def define ll");
        if (code_.is(index + 1, "(") && !is_declared) {
            for (const Confusion& pair : confused_functions) swap(pair);
            if (code_.is(index, "abs llabs labs fabs") && !code_.is(index - 1, ":: ."))
                add_in_expression(word, "");
            if (code_.is(index, "stable_sort")) add_in_expression(word, "sort");
            if (code_.is_python() && code_.is(index, "sorted")) add_in_expression(word, "list");
            if (code_.is_python() && code_.is(index, "range")) shorten_range(index + 1);
        }
        if (!code_.is_python()) narrow_type(index);
    }

    void shorten_range(std::size_t opening) {
        if (!code_.opens(opening) || code_.closes(opening + 1)) return;
        const Span first = code_.expression_at(opening + 1);
        const bool has_start = code_.is(first.last + 1, ",") && !code_.closes(first.last + 2);
        lower_by_one(has_start ? code_.expression_at(first.last + 2) : first);
    }

    void narrow_type(std::size_t index) {
        if (code_.is(index, "multiset")) add({index, index}, "set", Site::none, {});
        if (code_.is(index, "double") && !code_.is(index - 1, "long"))
            add({index, index}, "float", Site::none, {});
        const bool is_being_named = code_.is(index - 1, "define using") || code_.is(index + 1, "; =");
        if (!code_.is(index, wide_integers) || code_.is(index - 1, "long") || is_being_named) return;
        Span type{code_.is(index - 1, "::") ? index - 2 : index, index};
        while (code_.is(type.last + 1, "long int")) ++type.last;
        if (!code_.is(type.last + 1, "double")) add(type, "int", Site::none, {});
    }

    void drop_case(std::size_t index) {
        if (code_.is_python()) {
            if (!code_.is(index + 1, ": ;")) add_in_expression(code_.expression_at(index + 1), "False");
            return;
        }
        const Span condition{index + 2, code_[index + 1].partner - 1};
        if (code_.is(index + 1, "(") && condition.first <= condition.last && !code_.holds(condition, "; ="))
            add(condition, "0", Site::condition, condition);
    }

    void drop_statement(std::size_t first) {
        Span statement{first, first};
        while (!code_.is(statement.last + 1, code_.is_python() ? ";" : "; { }"))
            statement.last = code_.after(statement.last + 1) - 1;
        const bool is_runnable = code_.is_python() || code_.is_in_function(first);
        if (!code_.is(statement.last + 1, ";") || !is_runnable || code_[first].is_in_directive) return;
        if (code_.is(first, "break")) add(statement, "continue", Site::statement, statement);
        if (code_.is(first, "continue")) add(statement, "break", Site::statement, statement);
        if (code_.is(first, "break continue") || has_effect_only(statement))
            add(statement, code_.is_python() ? "pass" : "", Site::statement, statement);
    }

    // An assignment or a call that neither declares, reads nor prints: without those, every test fails.
    bool has_effect_only(Span statement) const {
        std::size_t name = statement.first;
        while (code_.is(name + 1, "::")) name += 2;
        if (code_.is(name, "++ --")) return true;
        if (code_[name].kind != Token::Kind::word || code_.is(name, type_words) ||
            code_.is(name, "if elif else for while do switch return") ||
            code_.holds(statement, "scanf printf puts cin cout getline print input stdin stdout main"))
            return false;
        return code_.is(name + 1, "= += -= *= /= //= %= &= |= ^= <<= >>= ++ -- [ ( . ->");
    }

    const std::string& source_;
    Code code_;
    std::vector<Mutant> found_;
    std::set<std::tuple<std::size_t, std::size_t, std::string>> seen_;
};

}  // namespace

bool can_be_mutated(Syntax syntax) {
    return syntax == Syntax::c || syntax == Syntax::python;
}

std::vector<Mutant> find_mutants(const std::string& source, Syntax syntax) {
    return MutantFinder(source, syntax).find();
}

std::string mutated(const std::string& source, const Mutant& mutant) {
    const auto [offset, end] = mutant.changed;
    // `a+-b` must not become `a--b`.
    const bool would_join =
        end < source.size() && is_among(mutant.replacement, "+ -") && mutant.replacement[0] == source[end];
    return source.substr(0, offset) + mutant.replacement + (would_join ? " " : "") + source.substr(end);
}

std::string mutated_line(const std::string& source, const Mutant& mutant) {
    const std::string text = mutated(source, mutant);
    const std::size_t start = text.substr(0, mutant.changed.offset).rfind('\n') + 1;
    return std::string(trim(text.substr(start, text.find('\n', start) - start)));
}

}  // namespace grader::mutate
