#include "spec/tiny.hpp"

#include <algorithm>

#include "spec/validate.hpp"
#include "spec/walker.hpp"

namespace grader::spec {
namespace {

constexpr std::size_t largest_box = 1024;
constexpr Int most_sizes = 12;
constexpr std::size_t max_tiny_bytes = 400;

struct Box {
    Int sizes = 1;
    Int width = 1;
};

struct Choice {
    Int taken = 0;
    Int options = 0;
};

// Writes the input that these choices give, and adds a first option for each further choice that it meets.
class Chooser final : public Printer {
public:
    Chooser(const Description& parsed, Box box, std::vector<Choice>& choices)
        : Printer(parsed), box_(box), choices_(choices) {}

    std::optional<std::string> write() {
        try {
            walk(0);
            return std::move(output);
        } catch (const Broken&) {
            choices_.resize(next_);
            return std::nullopt;
        }
    }

private:
    Int choose(Wide options) {
        if (options <= 0 || output.size() > max_tiny_bytes) throw Broken{};
        if (next_ == choices_.size()) choices_.push_back({0, saturated(options)});
        return choices_[next_++].taken;
    }

    Int choose_size(Range range) { return range.low + choose(std::min<Wide>(range.count(), box_.sizes)); }

    // Those nearest to zero.
    Int choose_value(const Field& field, Range range) {
        const bool needs_room = field.distinct || field.order != Order::any || field.kind == Kind::vertex;
        const Int width =
            needs_room ? std::max(box_.width, std::min(frames.back().count + 1, most_sizes)) : box_.width;
        const std::vector<Range> parts = parts_of(field, range);
        const Range part = parts[static_cast<Index>(choose(std::min(std::ssize(parts), width)))];
        const Int high = part.nearest(Wide{part.nearest(-(width - 1) / 2)} + width - 1);
        const Int low = part.nearest(Wide{high} - width + 1);
        return low + choose(part.low <= part.high ? high - low + 1 : 0);
    }

    Int number(const Field& field, Range range) override {
        range = in_order(field, range);
        const Int value = field.counts_sizes ? range.nearest(1)
                          : field.is_size    ? choose_size(range)
                                             : choose_value(field, range);
        append_value(output, field, value);
        return value;
    }

    std::string_view word(const Field& field, Range length) override {
        const std::size_t start = output.size();
        for (Int left = choose_size(length); left > 0; --left)
            output +=
                field.alphabet[static_cast<Index>(choose(std::min(std::ssize(field.alphabet), box_.width)))];
        return std::string_view(output).substr(start);
    }

    Index branch(const Statement& either) override {
        const auto chosen = static_cast<Index>(choose(either.blocks.size()));
        if (!allows(either.blocks[chosen])) throw Broken{};
        return chosen;
    }

    void enter(Frame& frame) override {
        if (frame.loop != nullptr && frame.loop->least) frame.count = frame.allowed.nearest(1);
        if (frame.count > static_cast<Int>(max_tiny_bytes)) throw Broken{};
    }

    Box box_;
    std::vector<Choice>& choices_;
    Index next_ = 0;
};

// Nothing if it takes more than `most` walks.
std::optional<Strings> inputs_in(const Spec& spec, Box box, std::size_t most) {
    Strings inputs;
    std::vector<Choice> choices;
    for (std::size_t walks = 0; walks < most; ++walks) {
        if (auto input = Chooser(spec.description(), box, choices).write())
            inputs.push_back(std::move(*input));
        while (!choices.empty() && ++choices.back().taken == choices.back().options) choices.pop_back();
        if (choices.empty()) return inputs;
    }
    return std::nullopt;
}

}  // namespace

void TinyInputs::add_boxes_of(std::size_t most_inputs) const {
    const std::size_t first_new = inputs_.size();
    for (Int sizes = 1; sizes <= most_sizes; ++sizes) {
        Int& width = widths_[sizes];
        Strings widest;
        while (width < static_cast<Int>(most_inputs)) {
            const Int wider = width + std::max<Int>(width / 2, 1);
            std::optional<Strings> inputs = inputs_in(spec_, {sizes, wider}, most_inputs);
            if (!inputs) break;
            const bool is_exhausted = width > 4 && !widest.empty() && inputs->size() == widest.size();
            width = is_exhausted ? INT64_MAX : wider;
            widest = std::move(*inputs);
        }
        for (std::string& input : widest) {
            if (known_.insert(input).second && is_valid(spec_, input)) inputs_.push_back(std::move(input));
        }
        const auto is_size = [](const Field& field) { return field.is_size || field.is_word(); };
        if (std::ranges::none_of(spec_.description().fields, is_size)) break;
    }
    std::stable_sort(
        inputs_.begin() + static_cast<Int>(first_new), inputs_.end(),
        [](const std::string& one, const std::string& other) { return one.size() < other.size(); });
}

std::optional<std::string> TinyInputs::at(std::size_t number) const {
    const std::lock_guard lock(mutex_);
    while (number >= inputs_.size() && box_size_ < largest_box) add_boxes_of(box_size_ *= 2);
    return number < inputs_.size() ? std::optional(inputs_[number]) : std::nullopt;
}

}  // namespace grader::spec
