#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/printable.hpp"
#include "spec/conditions.hpp"
#include "spec/parser.hpp"
#include "spec/spec.hpp"

namespace grader::spec {

std::string Parser::parse_spec() {
    description_.blocks.emplace_back();
    description_.unread = tokens_.unread;
    parse_statements();
    if (!tokens_.at(Token::Type::end) || (description_.fields.empty() && diagnostics_.empty()))
        tokens_.fail_expecting("a field such as n:1..100");
    return tokens_.text_from(0);
}

std::string Parser::parse_narrowing() {
    tokens_.skip_line_ends();
    parse_requirement();
    tokens_.skip_line_ends();
    if (!tokens_.at(Token::Type::end)) tokens_.fail_expecting("the end of the condition");
    return tokens_.text_from(0);
}

void Parser::parse_statements() {
    constexpr std::size_t max_mistakes = 10;
    const Index block = block_;
    const std::size_t depth = block_depth_;
    for (tokens_.skip_line_ends(); !tokens_.at_statement_end(); tokens_.skip_line_ends()) {
        const std::size_t start = tokens_.position();
        try {
            parse_statement();
            if (!tokens_.at_statement_end()) tokens_.fail_expecting("the end of the line");
        } catch (const Mistake& mistake) {
            if (!mistake.message.empty() && diagnostics_.size() < max_mistakes)
                diagnostics_.push_back({mistake.place, mistake.message});
            block_ = block;
            block_depth_ = depth;
            expression_depth_ = 0;
            tokens_.go_back(start);
            skip_statement();
        }
    }
}

void Parser::skip_statement() {
    int braces = 0;
    while (!tokens_.at(Token::Type::end)) {
        const bool in_choice = tokens_.at("|") && block_ == 0;
        if (braces == 0 && tokens_.at_statement_end() && !in_choice) return;
        if (tokens_.at("{")) ++braces;
        if (tokens_.at("}")) --braces;
        if (tokens_.at_field() || tokens_.peek(1).text == "=")
            skipped_names_.emplace_back(tokens_.peek().text);
        tokens_.take();
    }
}

void Parser::parse_statement() {
    Statement statement{.place = tokens_.place()};
    const Token& start = tokens_.peek();
    const std::string_view second = tokens_.peek(1).text;
    if (tokens_.at_field() && second == "[" && tokens_.peek(tokens_.enclosed(1, "]").size() + 3).text == "[")
        return parse_grid(std::move(statement));
    if (tokens_.at_field()) return parse_line(std::move(statement));
    if (second == "=" || second == "+=" || second == "-=")
        return parse_assignment(std::move(statement), false);
    if (tokens_.accept("let")) return parse_assignment(std::move(statement), true);
    if (tokens_.accept("repeat")) return parse_repeat(std::move(statement));
    if (tokens_.accept("either")) return parse_either(std::move(statement));
    if (tokens_.accept("tree")) return parse_graph(std::move(statement), true);
    if (tokens_.accept("graph")) return parse_graph(std::move(statement), false);
    if (tokens_.accept("require")) return parse_requirement();
    if (tokens_.accept("blank")) return add(std::move(statement));
    if (start.type == Token::Type::number)
        tokens_.fail(start, "a fixed word needs quotes: " + in_quotes(start.text));
    if (start.type == Token::Type::name) skipped_names_.emplace_back(start.text);
    tokens_.fail_expecting("a field such as n:1..100, or repeat, either, tree, graph, require, let or blank");
}

void Parser::parse_line(Statement line) {
    while (!tokens_.at_statement_end()) {
        const bool joins = !line.fields.empty() && tokens_.accept("~");
        if (!tokens_.at_field()) tokens_.fail_expecting("a field such as n:1..100, or the end of the line");
        const std::vector<Index> ids = parse_fields();
        Field& field = description_.fields[ids[0]];
        if (joins) {
            Field& prefix = description_.fields[line.fields.back()];
            if (field.count || prefix.count) throw Mistake{field.place, "~ cannot join an array"};
            description_.ambiguous = field.is_joined = prefix.is_prefix = true;
        }
        append(line.fields, ids);
        if (field.has_spaces() && (field.count || ids.size() > 1 || !tokens_.at_statement_end()))
            throw Mistake{field.place,
                          field.name + " may hold spaces, so it must be a single word that ends its line"};
    }
    for (const Index id : line.fields) {
        Field& field = description_.fields[id];
        if (!field.is_joined && !field.is_prefix) field.width = 0;
    }
    add(std::move(line));
}

// a[n][m] is n lines of m items. Single letters stand side by side.
void Parser::parse_grid(Statement loop) {
    Field field = parse_head();
    loop.type = Statement::Type::repeat;
    loop.value = field.count;
    loop.position = std::exchange(field.position, none);
    loop.first_position = field.first_position;
    loop.blocks = {open_block(true, loop.value)};
    tokens_.expect("[");
    std::tie(field.position, field.first_position) = parse_positions(field.count);
    tokens_.expect("]");
    const bool has_letters = tokens_.peek(1).type == Token::Type::alphabet && tokens_.peek(2).text != "{";
    parse_tail(field);
    if (has_letters) field.low = field.high = std::exchange(field.count, nullptr);
    add({.place = loop.place, .fields = {declare(std::move(field))}});
    close_block();
    add(std::move(loop));
}

void Parser::parse_repeat(Statement loop) {
    loop.type = Statement::Type::repeat;
    std::tie(loop.position, loop.first_position) = parse_positions(loop.value);
    if (tokens_.accept("..")) {
        loop.least = std::exchange(loop.value, parse_amount());
        tokens_.expect("until");
        if (!tokens_.accept("end")) {
            if (tokens_.at(Token::Type::quoted)) loop.sentinel = unquoted(tokens_.peek());
            if (loop.sentinel.empty()) tokens_.fail_expecting("end, or the last line in quotes");
            tokens_.take();
            description_.ambiguous = true;
        }
    }
    tokens_.skip_line_ends();
    loop.blocks = {open_block(true, loop.least ? nullptr : loop.value)};
    tokens_.expect("{");
    parse_statements();
    tokens_.expect("}");
    close_block();
    add(std::move(loop));
}

void Parser::parse_either(Statement either) {
    either.type = Statement::Type::either;
    const std::size_t earlier_mistakes = diagnostics_.size() + skipped_names_.size();
    tokens_.skip_line_ends();
    tokens_.expect("{");
    Strings keywords;
    do {
        tokens_.skip_line_ends();
        const Token& start = tokens_.peek();
        either.blocks.push_back(open_block(false));
        if (tokens_.accept("if")) {
            const Rule guard = parse_rule(false);
            require_known(guard.condition, start);
            description_.blocks[block_].guard = guard;
            tokens_.expect("then");
        }
        parse_statements();
        if (diagnostics_.size() + skipped_names_.size() > earlier_mistakes) tokens_.fail(start, "");
        const std::vector<Statement>& statements = description_.blocks[block_].statements;
        if (statements.empty() || statements[0].type != Statement::Type::line || statements[0].fields.empty())
            tokens_.fail(start, "a branch must start with a line of input");
        const Field& first = description_.fields[statements[0].fields[0]];
        if (first.kind != Kind::literal || contains(keywords, first.name)) description_.ambiguous = true;
        keywords.push_back(first.name);
        close_block();
    } while (tokens_.accept("|"));
    tokens_.expect("}");
    add(std::move(either));
}

void Parser::parse_graph(Statement loop, bool is_tree) {
    Graph graph{parse_amount(), 1, is_tree, is_tree, is_tree, false, is_tree};
    loop.type = Statement::Type::repeat;
    loop.value = is_tree ? plus(graph.vertices, -1) : parse_amount();
    Strings ends{unnamed_vertex, unnamed_vertex};
    for (;;) {
        if (tokens_.at("from") && !tokens_.at_field()) {
            graph.first = parse_first_number();
        } else if (tokens_.accept("as")) {
            for (std::string& name : ends) {
                if (!tokens_.at(Token::Type::name) || tokens_.at_field())
                    tokens_.fail_expecting("a name for each end of an edge");
                name = tokens_.take().text;
            }
        } else if (tokens_.accept("connected")) {
            graph.connected = true;
        } else if (tokens_.accept("simple")) {
            graph.simple = true;
        } else if (!is_tree && tokens_.accept("directed")) {
            graph.directed = true;
        } else if (tokens_.accept("acyclic")) {
            graph.acyclic = true;
        } else {
            break;
        }
    }
    loop.graph = graph;
    loop.blocks = {open_block(true, loop.value)};
    Statement edge{.place = loop.place};
    for (const std::string& name : ends) {
        edge.fields.push_back(declare({.name = name,
                                       .place = loop.place,
                                       .kind = Kind::vertex,
                                       .low = constant(graph.first),
                                       .high = plus(graph.vertices, graph.first - 1)}));
    }
    parse_line(std::move(edge));
    close_block();
    add(std::move(loop));
}

void Parser::parse_assignment(Statement assignment, bool declares) {
    assignment.type = Statement::Type::assign;
    const Token& name = tokens_.peek();
    if (declares) {
        if (name.type != Token::Type::name) tokens_.fail_expecting("a name");
        Field counter{
            .name = std::string(tokens_.take().text), .place = tokens_.place_of(name), .kind = Kind::counter};
        tokens_.expect("=");
        assignment.value = parse_amount();
        assignment.fields = {declare(std::move(counter))};
    } else {
        const Field* counter = description_.visible(parse_name(), block_);
        if (counter == nullptr || counter->kind != Kind::counter)
            tokens_.fail(name, "only a counter, made with let, can be changed");
        assignment.fields = {counter->id};
        const Expression old = slot_value(Op::name, counter->slot);
        const std::string_view sign = tokens_.take().text;
        assignment.value = parse_amount();
        if (sign != "=")
            assignment.value = combine(sign == "+=" ? Op::add : Op::subtract, old, assignment.value);
    }
    add(std::move(assignment));
}

// Each side of a plain `and` is a rule of its own, with its own text and place.
void Parser::parse_requirement() {
    if (tokens_.at("distinct") && tokens_.peek(1).text == "(") return parse_tuple();
    if (tokens_.peek(1).text == "[") return parse_pin();
    const std::size_t start = tokens_.position();
    const std::size_t totals = description_.totals.size();
    const Rule whole = parse_rule(false);
    if (whole.condition->op != Op::both) return add_rule(description_, whole, block_);
    tokens_.go_back(start);
    description_.totals.resize(totals);
    do {
        add_rule(description_, parse_rule(true), block_);
    } while (tokens_.accept("and"));
}

// a[1] == 0: the indexes go to the field's letters, its array and the loops around it, from the last on.
void Parser::parse_pin() {
    const std::size_t first = tokens_.position();
    const Token& start = tokens_.peek();
    Pin pin{.place = tokens_.place()};
    Field& field = description_.fields[description_.fields_of_slot[parse_name()].back()];
    while (tokens_.accept("[")) {
        pin.positions.push_back(parse_arithmetic());
        tokens_.expect("]");
    }
    tokens_.expect("==");
    if (field.kind == Kind::word) {
        pin.letter = parse_letter_of(field, start);
        pin.value = pin.positions.back();
        pin.positions.pop_back();
    } else {
        pin.value = parse_arithmetic();
    }
    const std::size_t dimensions = description_.blocks[field.block].loop_depth + (field.count ? 1 : 0);
    if ((field.kind != Kind::word && field.kind != Kind::integer) || pin.positions.size() > dimensions)
        tokens_.fail(start, field.name + " has no such integer or letter");
    const auto is_known = [&](const Expression& part) {
        return slots_in(part, Op::total).empty() && description_.knows(slots_in(part), field.block, field.id);
    };
    // A letter's place may depend on its own word's length.
    if (!is_known(pin.letter != 0 ? with_slot_replaced(pin.value, field.slot, constant(0)) : pin.value) ||
        !std::ranges::all_of(pin.positions, is_known))
        tokens_.fail(start, "this takes only names that come before " + field.name);
    pin.text = tokens_.text_from(first);
    field.pins.push_back(std::move(pin));
    if (tokens_.accept("and")) parse_requirement();
}

// distinct(x, y): no two passes of a loop have the same values for all of these.
void Parser::parse_tuple() {
    const Token& start = tokens_.take();
    std::vector<Index> slots;
    do {
        tokens_.take();
        slots.push_back(parse_name());
    } while (tokens_.at(","));
    tokens_.expect(")");
    const auto is_number = [&](Index slot) {
        return !description_.fields[description_.fields_of_slot[slot].back()].is_word();
    };
    const std::vector<Index> last = description_.last_of(slots, block_);
    Field* field = last.size() == 1 ? &description_.fields[last[0]] : nullptr;
    const Index loop = field != nullptr ? description_.loop_around(field->block) : none;
    if (loop == none || field->count || !field->tuple.empty() || !std::ranges::all_of(slots, is_number))
        tokens_.fail(start, "distinct() takes numbers that are read together, once in each pass of a repeat");
    field->tuple = slots;
    description_.blocks[loop].columns.push_back(field->id);
}

Index Parser::open_block(bool is_loop, const Expression& count) {
    if (++block_depth_ > max_nesting)
        tokens_.fail(tokens_.peek(), fmt::format("blocks may nest {} deep at most", max_nesting));
    const std::size_t loop_depth = description_.blocks[block_].loop_depth + (is_loop ? 1 : 0);
    description_.blocks.push_back({block_, is_loop, count, loop_depth});
    block_ = description_.blocks.size() - 1;
    return block_;
}

void Parser::close_block() {
    block_ = description_.blocks[block_].parent;
    --block_depth_;
}

void Parser::add(Statement statement) {
    description_.blocks[block_].statements.push_back(std::move(statement));
}

}  // namespace grader::spec
