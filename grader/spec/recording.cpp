#include "spec/recording.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "spec/reader.hpp"

namespace grader::spec {
namespace {

class Recorder final : public InputReader {
public:
    Recorder(const Description& parsed, std::string_view input, std::vector<Entry>& entries)
        : InputReader(parsed, input), entries_(entries), latest_(slots.size(), Entry::nobody) {}

private:
    std::uint32_t here() const { return static_cast<std::uint32_t>(entries_.size()); }

    // Of the sizes that the expression reads, the one that came last.
    std::uint32_t owner_of(const Node& node) const {
        if (node.left) {
            const std::uint32_t left = owner_of(*node.left);
            const std::uint32_t right = owner_of(*node.right);
            return left == Entry::nobody || right == Entry::nobody ? std::min(left, right)
                                                                   : std::max(left, right);
        }
        const std::uint32_t entry = node.op == Op::name ? latest_[node.slot] : Entry::nobody;
        return entry != Entry::nobody && entries_[entry].field->is_size ? entry : Entry::nobody;
    }

    void add_value(const Field& field, std::uint32_t owner, std::size_t word_at, Int value) {
        latest_[field.slot] = here();
        entries_.push_back({Entry::Type::value, here() + 1, owner, static_cast<std::uint32_t>(word_at),
                            &field, nullptr, value});
    }

    void open(Entry entry) {
        open_.push_back(here());
        entries_.push_back(entry);
    }

    void close() {
        entries_[open_.back()].end = here();
        open_.pop_back();
    }

    Int number(const Field& field, Range range) override {
        const Int value = InputReader::number(field, range);
        add_value(field, field.is_size ? Entry::nobody : owner_of(*field.high), 0, value);
        return value;
    }

    std::string_view word(const Field& field, Range length) override {
        const std::size_t start = offset();
        const std::string_view text = InputReader::word(field, length);
        const std::uint32_t owner = length.count() == 1 ? owner_of(*field.low) : here();
        add_value(field, owner, start, static_cast<Int>(text.size()));
        return text;
    }

    Index branch(const Statement& either) override {
        const Index chosen = InputReader::branch(either);
        entries_.push_back(
            {Entry::Type::branch, here() + 1, Entry::nobody, 0, nullptr, &either, static_cast<Int>(chosen)});
        return chosen;
    }

    void enter(Frame& frame) override {
        InputReader::enter(frame);
        std::uint32_t owner = here();
        if (frame.array != nullptr) {
            owner = owner_of(*frame.array->count);
        } else if (!frame.loop->least) {
            owner = owner_of(*frame.loop->value);
        }
        open({Entry::Type::list, 0, owner, 0, frame.array, frame.loop});
    }

    bool goes_on(const Frame& frame) override {
        if (frame.index > 0) close();
        if (!InputReader::goes_on(frame)) return false;
        open({Entry::Type::pass});
        return true;
    }

    void leave(const Frame& frame) override {
        InputReader::leave(frame);
        entries_[open_.back()].value = frame.index;
        close();
    }

    std::vector<Entry>& entries_;
    std::vector<std::uint32_t> latest_;  // by slot
    std::vector<std::uint32_t> open_;
};

class Replayer final : public Printer {
public:
    Replayer(const Description& parsed, const Recording& recording, const Revision& revision)
        : Printer(parsed), recording_(recording), revision_(revision), ends_{recording.entries.size()} {}

    std::string write() {
        walk(0);
        return std::move(output);
    }

private:
    // The next entry of this kind in the present list or pass, or `none`. What lies before it is left out.
    Index take(Entry::Type type, const Field* field, const Statement* statement) {
        for (Index at = next_; at < ends_.back(); at = recording_.entries[at].end) {
            const Entry& entry = recording_.entries[at];
            if (revision_.removed[at] || entry.type != type || entry.field != field ||
                entry.statement != statement)
                continue;
            next_ = at + 1;
            return at;
        }
        if (field != nullptr && field->count && type == Entry::Type::value) next_ = ends_.back();
        return none;
    }

    void open(Index entry) { ends_.push_back(entry == none ? next_ : recording_.entries[entry].end); }

    void close() {
        next_ = ends_.back();
        ends_.pop_back();
    }

    // Filling in must not outgrow what is being shrunk.
    void check_room(Int more) const {
        if (Wide{more} + output.size() > recording_.input.size() + 64) throw Broken{};
    }

    Int number(const Field& field, Range range) override {
        constexpr int tries = 100;
        const Index entry = take(Entry::Type::value, &field, nullptr);
        range = in_order(field, range);
        if (range.low > range.high) throw Broken{};
        const Wide wanted = entry == none ? 0 : revision_.values[entry];
        const auto gap = [&](Range part) { return std::max(part.low - wanted, wanted - part.high); };
        Int value =
            (field.parts.empty() ? range : std::ranges::min(parts_of(field, range), {}, gap)).nearest(wanted);
        for (int i = 0; i < tries && !is_allowed(field, value); ++i)
            value = value < range.high ? value + 1 : range.low;
        append_value(output, field, value);
        return value;
    }

    std::string_view word(const Field& field, Range length) override {
        const Index entry = take(Entry::Type::value, &field, nullptr);
        std::string_view text;
        if (entry != none) {
            const Int changed = revision_.values[entry];
            text = changed < 0 ? recording_.word(entry) : revision_.words[static_cast<Index>(changed)];
        }
        if (length.low > length.high) throw Broken{};
        const Int size = length.nearest(text.size());
        check_room(size);
        const std::size_t start = output.size();
        output += text;
        output.resize(start + static_cast<std::size_t>(size), field.alphabet[0]);
        return std::string_view(output).substr(start);
    }

    Index branch(const Statement& either) override {
        const Index entry = take(Entry::Type::branch, nullptr, &either);
        const Index recorded = entry == none ? 0 : static_cast<Index>(revision_.values[entry]);
        for (Index i = 0; i < either.blocks.size(); ++i) {
            const Index chosen = (recorded + i) % either.blocks.size();
            if (allows(either.blocks[chosen])) return chosen;
        }
        throw Broken{};
    }

    void enter(Frame& frame) override {
        const Index entry = take(Entry::Type::list, frame.array, frame.loop);
        if (frame.loop != nullptr && frame.loop->least)
            frame.count = frame.allowed.nearest(entry == none ? 0 : revision_.values[entry]);
        check_room(frame.count);
        open(entry);
    }

    bool goes_on(const Frame& frame) override {
        if (frame.index > 0) close();
        if (frame.index == frame.count) return false;
        check_room(0);
        const Index entry = take(Entry::Type::pass, nullptr, nullptr);
        if (entry == none) next_ = ends_.back();
        open(entry);
        return true;
    }

    void leave(const Frame&) override { close(); }

    const Recording& recording_;
    const Revision& revision_;
    Index next_ = 0;
    std::vector<Index> ends_;
};

}  // namespace

std::optional<Recording> record(const Description& description, const std::string& input) {
    if (input.size() > gib) return std::nullopt;
    Recording recording{input, {}};
    if (Recorder(description, input, recording.entries).read()) return std::nullopt;
    return recording;
}

Revision::Revision(const Recording& recording) : removed(recording.entries.size()) {
    values.reserve(recording.entries.size());
    for (const Entry& entry : recording.entries)
        values.push_back(entry.type == Entry::Type::value && entry.field->is_word() ? -1 : entry.value);
}

void Revision::set_word(Index entry, std::string word) {
    values[entry] = static_cast<Int>(words.size());
    words.push_back(std::move(word));
}

std::optional<std::string> replay(const Description& description, const Recording& recording,
                                  const Revision& revision) {
    try {
        std::string input = Replayer(description, recording, revision).write();
        if (InputReader(description, input).read()) return std::nullopt;
        return input;
    } catch (const Broken&) {
        return std::nullopt;
    }
}

}  // namespace grader::spec
