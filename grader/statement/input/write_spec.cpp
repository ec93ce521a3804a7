#include <fmt/format.h>

#include <algorithm>

#include "base/printable.hpp"
#include "spec/describe.hpp"
#include "statement/input/facts.hpp"

namespace grader::statement {
namespace {

using Variables = std::vector<Index>;

Strings indented(const Strings& lines) {
    return transformed(lines, [](const std::string& line) { return "  " + line; });
}

Strings block(const std::string& head, const Strings& lines) {
    if (lines.size() == 1 && !lines[0].starts_with('#')) return {head + " { " + lines[0] + " }"};
    Strings all{head + " {"};
    append(all, indented(lines));
    all.emplace_back("}");
    return all;
}

class SpecWriter {
public:
    SpecWriter(const Format& format, const Facts& facts, const Sentences& sentences)
        : format_(format),
          table_(format.table),
          facts_(facts),
          sentences_(sentences),
          fields_(format, facts) {}

    WrittenSpec write() {
        const spec::Layout& layout = table_.layout;
        Strings head;
        Strings dataset;
        for (Index step = 0; step < layout.steps.size(); ++step)
            append(step < layout.first_of_dataset ? head : dataset, lines_of(step));
        if (!dataset.empty()) append(head, block("repeat " + datasets(), dataset));
        for (const Fact& fact : facts_) {
            if (fact.type != Fact::Type::total || contains(head, "require " + fact.text)) continue;
            quote(fact.sentence, head);
            head.push_back("require " + fact.text);
        }
        written_.text = join(head, "\n") + "\n";
        return std::move(written_);
    }

private:
    void quote(Index sentence, Strings& lines) {
        constexpr std::size_t longest = 300;
        if (sentence >= sentences_.size() || sentences_[sentence].is_format ||
            !quoted_.insert(sentence).second)
            return;
        lines.push_back("# " + printable(clip(sentences_[sentence].text, longest)));
    }

    std::string datasets() {
        const spec::Layout& layout = table_.layout;
        if (layout.ending == spec::Layout::Ending::counted) return table_.text_of(layout.datasets);
        const Fact* stated = find_by(facts_, &Fact::type, Fact::Type::datasets);
        const std::string most = stated != nullptr
                                     ? text_of(stated->term)
                                     : spec::number_text(std::max<spec::Int>(
                                           spec::rounded_up(std::ssize(table_.columns[0].cells)), 100));
        if (stated == nullptr)
            written_.guesses.push_back("found no bound on the number of datasets, and guessed " + most);
        return "1.." + most + " until " +
               (layout.ending == spec::Layout::Ending::sentinel ? spec::as_literal(table_.sentinel) : "end");
    }

    // The count, or "i=2..n" if a bound depends on the position.
    std::string positions(const Variables& variables, const std::string& count, bool is_loop) const {
        for (const Fact& fact : facts_) {
            if (!contains(variables, fact.variable) || !has_position(fact.term)) continue;
            // A pin's position is the row, and a bound's the innermost.
            const bool is_pin = fact.type == Fact::Type::pin;
            if (is_loop != (is_pin || !format_.column(fact.variable).is_array)) continue;
            const int first = is_pin ? 1 : format_.variables[fact.variable].item.first;
            return fmt::format("i={}..{}", first, text_of(plus(term_in(count), first - 1)));
        }
        return count;
    }

    std::string fields_of(const Variables& variables) {
        Strings fields;
        for (const Index variable : variables) {
            const spec::Column& column = format_.column(variable);
            const std::optional<spec::Count>& length = format_.step_of(variable).array;
            if (format_.variables[variable].form == Variable::Form::key) {
                fields.push_back(spec::as_literal(column.key));
            } else {
                const std::string count =
                    column.is_array && length
                        ? "[" + positions({variable}, table_.text_of(*length), false) + "]"
                        : "";
                fields.push_back(column.name + count + ":" + fields_.values_of(variable, written_.guesses));
            }
        }
        return join(fields, " ");
    }

    // Some are about all passes of a loop, and come after it.
    Strings rules_of(const Variables& variables, bool are_of_whole) const {
        Strings rules;
        for (const Fact& fact : facts_) {
            const bool is_pin = fact.type == Fact::Type::pin;
            const bool is_of_whole =
                is_pin ? !has_position(fact.term) : contains_any(fact.text, {"count(", "sum("});
            if ((is_pin || fact.type == Fact::Type::rule) && contains(variables, fact.variable) &&
                is_of_whole == are_of_whole)
                add_new(rules, "require " + fact.text);
        }
        return rules;
    }

    // Nothing if the lines are no edges.
    Strings graph_of(const Variables& variables, const std::string& edges) {
        const std::vector<const Fact*> facts = fields_.facts_on(variables[0], Fact::Type::graph);
        const Strings properties = transformed(facts, &Fact::text);
        const bool is_tree = contains(properties, "tree") || contains(properties, "tree?");
        if (std::ranges::count(properties, "directed") == std::ssize(properties) || !facts[0]->term.is_name())
            return {};
        const std::string vertices = facts[0]->term.text;
        const spec::Column& from = format_.column(variables[0]);
        const spec::Column& to = format_.column(variables[1]);
        std::string text = is_tree ? "tree " + vertices : "graph " + vertices + " " + edges;
        for (const char* property : {"directed", "simple", "connected", "acyclic"}) {
            if (!is_tree && contains(properties, property)) text += std::string(" ") + property;
        }
        const std::vector<Term> lows = fields_.bounds_of(variables[0], Fact::Type::low);
        if (lows.empty() ? std::min(from.seen.low, to.seen.low) == 0 : lows[0].text == "0") text += " from 0";
        if (is_tree && !contains(properties, "tree"))
            written_.guesses.push_back("guessed that " + from.name + " and " + to.name +
                                       " form a tree, as in the samples");
        const std::string weights = fields_of({variables.begin() + 2, variables.end()});
        Strings lines{text + " as " + from.name + " " + to.name + (weights.empty() ? "" : " " + weights)};
        for (const Fact::Type side : {Fact::Type::low, Fact::Type::high}) {
            for (const Term& bound : fields_.bounds_of(variables[1], side)) {
                if (contains_by(names_in(bound), &Term::variable, variables[0]))
                    lines.push_back("require " + to.name + (side == Fact::Type::low ? " >= " : " <= ") +
                                    text_of(bound));
            }
        }
        append(lines, rules_of(variables, false));
        const bool has_no_loops = is_tree || contains(properties, "simple");
        std::erase_if(lines, [&](const std::string& line) {
            return has_no_loops && (line == "require " + from.name + " != " + to.name ||
                                    line == "require distinct(" + from.name + ", " + to.name + ")");
        });
        return lines;
    }

    // A kind of query that needs an earlier one takes from a counter to which that one adds.
    Strings branches_of(const Variables& variables, Strings& before) {
        std::vector<std::pair<std::string, std::string>> branches;  // by key
        for (const Index variable : variables) {
            const std::string key(format_.column(variable).key);
            const Variables own =
                filtered(variables, [&](Index other) { return format_.column(other).key == key; });
            Strings parts = rules_of(own, false);
            parts.insert(parts.begin(), own[0] == variable ? fields_of(own) : "");
            if (own[0] == variable) branches.emplace_back(key, join(parts, "; "));
            for (const Fact* keyword : fields_.facts_on(variable, Fact::Type::keyword))
                branches.emplace_back(keyword->text, spec::as_literal(keyword->text));
        }
        const auto is_balance = [&](const Fact& fact) {
            return fact.type == Fact::Type::balance && contains(variables, fact.variable);
        };
        if (const auto balance = std::ranges::find_if(facts_, is_balance); balance != facts_.end()) {
            const std::string taker = balance->text.empty()
                                          ? branches.back().first
                                          : std::string(format_.column(balance->variable).key);
            before.emplace_back("let stock = 0");
            for (auto& [key, text] : branches) {
                if (key == taker) text = fmt::format("if stock > 0 then {}; stock -= 1", text);
                if (key == balance->text) text += "; stock += 1";
            }
        }
        Strings lines{"either {"};
        for (const auto& [key, text] : branches) lines.push_back((lines.size() > 1 ? "| " : "  ") + text);
        lines.emplace_back("}");
        return lines;
    }

    Strings lines_of(Index index) {
        const spec::Step& step = table_.layout.steps[index];
        const Variables variables =
            indexes_where(format_.variables.size(), [&](Index i) { return format_.column(i).step == index; });
        std::set<Index> sources;
        for (const Index variable : variables) sources.insert(format_.variables[variable].item.sentence);
        for (const Fact& fact : facts_) {
            if (contains(variables, fact.variable) && fact.type != Fact::Type::total &&
                fact.type != Fact::Type::balance && !fact.is_weak)
                sources.insert(fact.sentence);
        }
        Strings lines;
        for (const Index source : sources) quote(source, lines);
        const std::string count = step.lines ? table_.text_of(*step.lines) : "";
        Strings body = step.lines && variables.size() > 1 ? graph_of(variables, count) : Strings{};
        if (body.empty()) {
            const bool has_branches =
                step.form == spec::Step::Form::keyed ||
                (variables.size() == 1 && !fields_.facts_on(variables[0], Fact::Type::keyword).empty());
            body = has_branches ? branches_of(variables, lines)
                                : Strings{variables.empty() ? "blank" : fields_of(variables)};
            if (!has_branches) append(body, rules_of(variables, false));
            if (step.lines) body = block("repeat " + positions(variables, count, true), body);
        }
        append(lines, body);
        append(lines, rules_of(variables, true));
        return lines;
    }

    const Format& format_;
    const spec::Table& table_;
    const Facts& facts_;
    const Sentences& sentences_;
    FieldWriter fields_;
    WrittenSpec written_;
    std::set<Index> quoted_;
};

}  // namespace

WrittenSpec write_spec(const Format& format, const Facts& facts, const Sentences& sentences) {
    return SpecWriter(format, facts, sentences).write();
}

}  // namespace grader::statement
