#include "spec/layout.hpp"

#include "spec/matcher.hpp"

namespace grader::spec {
namespace {

int cost_of(const Count& count) {
    if (count.step == none) return 9;
    return (count.offset == 0 ? 0 : 4) + (count.offset > 0 ? 1 : 0) + (count.scale == 1 ? 0 : 5);
}

// What a step leaves unexplained. A count that fits by chance is the rarer the plainer it is.
int cost_of(const Step& step) {
    int cost = 6 + 2 * static_cast<int>(step.singles);
    if (step.form == Step::Form::keyed) cost += 14;
    if (step.form == Step::Form::text) cost += 40;
    if (step.array) cost += 1 + cost_of(*step.array) + (step.singles > 0 ? 8 : 0);
    if (step.lines) cost += cost_of(*step.lines) + (step.lines->step == none ? 8 : 0) + 1;
    return cost;
}

// A small count that is the same everywhere may well fit by chance.
int doubt_about(const Step& step, Range lines, Range tokens) {
    int doubt = 0;
    if (step.lines && lines.count() == 1 && lines.high <= 3) {
        const bool is_plain = cost_of(*step.lines) == 0 && (!step.array || lines.high == 3);
        doubt += is_plain ? 1 : 12;
    }
    if (step.array && tokens.count() == 1) {
        const bool is_square = lines.count() == 1 && lines.high == tokens.high && lines.high > 2;
        const Int few = step.lines && !is_square ? 3 : 1;
        if (tokens.high <= few || (tokens.high <= 2 && cost_of(*step.array) > 0)) doubt += 9;
    }
    return doubt;
}

// Lines such as `0 p x` and `1 l r` have as many tokens, but mean different things.
bool starts_with_keys(const Layout& layout, Index step, const std::vector<Sample>& samples) {
    Keys keys;
    std::size_t lines = 0;
    Int largest_key = 0;
    Int largest_other = 0;
    for (const Sample& sample : samples) {
        for (const PlacedLine& placed : place_lines(layout, sample)) {
            if (placed.step != step) continue;
            if (!fits_keys(*placed.line, keys)) return false;
            ++lines;
            largest_key = std::max(largest_key, parse_integer(placed.line->tokens[0]).value_or(0));
            largest_other = std::max(largest_other, parse_integer(placed.line->tokens[1]).value_or(0));
        }
    }
    const bool are_few = keys.size() > 1 && keys.size() <= 4 && lines > 2 * keys.size();
    return are_few && largest_key <= 2 && largest_other > largest_key + 1;
}

// A depth-first search over the steps of each sample's first dataset.
class LayoutSearch {
public:
    LayoutSearch(const std::vector<Sample>& samples, const Guide& guide) : samples_(samples), guide_(guide) {}

    std::optional<Layout> run() {
        std::vector<Cursor> cursors;
        for (const Sample& sample : samples_) cursors.push_back({&sample});
        for (const Layout& layout : guide_.layouts)
            consider(layout, 7 * static_cast<int>(layout.steps.size()));
        // Few steps first, so that the work is not spent deep in a wrong start.
        for (depth_ = 1; depth_ <= max_steps; ++depth_) extend(cursors, 0);
        return best_;
    }

private:
    static constexpr std::size_t max_work = 2'000'000;

    void consider(const Layout& layout, int cost) {
        if (cost >= best_cost_) return;
        Matcher matcher;
        const auto fits = [&](const Sample& sample) { return matcher.take_sample(layout, sample); };
        const bool is_had = std::ranges::all_of(samples_, fits);
        work_ += matcher.work + 10;
        if (is_had && guide_.cost) {
            cost += guide_.cost(layout);
            work_ += 20 * matcher.work + 1000;
        }
        if (!is_had || cost >= best_cost_) return;
        best_ = layout;
        best_cost_ = cost;
    }

    bool has_sentinel() const {
        const SampleLine& last = samples_[0].back();
        const auto ends_alike = [&](const Sample& sample) {
            return sample.size() > 2 && sample.back().text == last.text;
        };
        const bool looks_final = last.text.find_first_not_of("0 ") == none || last.text.starts_with("-1") ||
                                 last.text == "#" || last.text == "." || lowercase(last.text) == "end";
        return looks_final && std::ranges::all_of(samples_, ends_alike);
    }

    void try_endings(int cost) {
        consider({steps_}, cost);
        for (const Count& count : counts_before(steps_.size())) {
            if (count.offset != 0 || count.scale != 1) continue;
            const bool is_usual = count.step == 0 && steps_[0].singles == 1;
            for (Index first = count.step + 1;
                 first + 1 < steps_.size() || (first < steps_.size() && steps_[first].lines); ++first)
                consider({steps_, first, Layout::Ending::counted, count},
                         cost + (is_usual && first == 1 ? -1 : 6));
        }
        if (has_sentinel()) consider({steps_, 0, Layout::Ending::sentinel}, cost + 7);
        consider({steps_, 0, Layout::Ending::end_of_input}, cost + 45);
    }

    // Those that nothing uses yet come first, and so win ties.
    std::vector<Count> counts_before(Index end) const {
        std::vector<Count> unused;
        std::vector<Count> used;
        for (Index step = 0; step < end; ++step) {
            for (Index column = 0; !steps_[step].lines && column < steps_[step].singles; ++column) {
                const auto is_this = [&](const std::optional<Count>& count) {
                    return count && count->step == step && count->column == column;
                };
                const auto uses = [&](const Step& other) {
                    return is_this(other.array) || is_this(other.lines);
                };
                std::vector<Count>& counts = std::ranges::any_of(steps_, uses) ? used : unused;
                for (const auto& [scale, offset] : {std::pair{1, 0}, {1, -1}, {1, 1}, {2, 0}, {2, -1}})
                    counts.push_back({step, column, scale, offset});
            }
        }
        append(unused, used);
        return unused;
    }

    // The forms that the next line of one sample has.
    std::vector<Step> forms_at(const Cursor& cursor, const std::vector<Count>& counts) const {
        const Index tokens = cursor.here().tokens.size();
        const Index index = steps_.size();
        std::vector<Step> forms;
        if (tokens <= max_singles) forms.push_back({Step::Form::tokens, tokens});
        for (Index singles = 0; singles <= std::min<Index>(tokens, 3); ++singles) {
            std::vector<Count> lengths = singles == 0 ? counts : std::vector<Count>();
            for (Index column = 0; column < singles; ++column) lengths.push_back({index, column});
            if (singles == 0 && tokens > 4) lengths.push_back({none, 0, 1, static_cast<Int>(tokens)});
            for (const Count& length : lengths) {
                if (counted(length, cursor, index) == static_cast<Int>(tokens - singles))
                    forms.push_back({Step::Form::tokens, singles, length});
            }
        }
        forms.push_back({Step::Form::keyed});
        forms.push_back({Step::Form::text});
        return forms;
    }

    void try_step(const Step& step, std::vector<Cursor> cursors, int cost) {
        Matcher matcher;
        Range lines = no_range;
        Range tokens = no_range;
        for (Cursor& cursor : cursors) {
            const Index start = cursor.line;
            const bool fits = matcher.take_step(step, steps_.size(), cursor);
            work_ += std::exchange(matcher.work, 0) + 10;
            if (!fits) return;
            lines.include(static_cast<Int>(cursor.line - start));
            for (Index i = start; i < cursor.line; ++i)
                tokens.include(static_cast<Int>((*cursor.sample)[i].tokens.size()));
        }
        steps_.push_back(step);
        extend(cursors, cost + doubt_about(step, lines, tokens));
        steps_.pop_back();
    }

    void extend(const std::vector<Cursor>& cursors, int cost) {
        if (steps_.size() == depth_) return try_endings(cost);
        const Cursor& longest = *std::ranges::max_element(cursors, {}, &Cursor::left);
        if (longest.left() == 0) return;
        const std::vector<Count> counts = counts_before(steps_.size());
        std::vector<std::optional<Count>> repeats(counts.begin(), counts.end());
        repeats.emplace_back();
        Index alike = 1;
        while (alike < longest.left() &&
               (*longest.sample)[longest.line + alike].tokens.size() == longest.here().tokens.size())
            ++alike;
        if (alike > (parse_integer(longest.here().text.substr(0, 1)) ? 4U : 2U))
            repeats.emplace_back(Count{none, 0, 1, static_cast<Int>(alike)});
        work_ += alike + counts.size();
        for (Step step : forms_at(longest, counts)) {
            for (const std::optional<Count>& repeat : repeats) {
                step.lines = repeat;
                const int total = cost + cost_of(step);
                if (total <= best_cost_ && work_ < max_work) try_step(step, cursors, total);
            }
        }
    }

    const std::vector<Sample>& samples_;
    const Guide& guide_;
    std::vector<Step> steps_;
    Index depth_ = 0;
    std::optional<Layout> best_;
    int best_cost_ = INT_MAX;
    std::size_t work_ = 0;
};

}  // namespace

std::optional<Layout> find_layout(const std::vector<Sample>& samples, const Guide& guide) {
    std::optional<Layout> layout = LayoutSearch(samples, guide).run();
    if (!layout || guide.cost) return layout;
    Step& last = layout->steps.back();
    if (last.lines && !last.array && last.singles > 1 &&
        starts_with_keys(*layout, layout->steps.size() - 1, samples))
        last.form = Step::Form::keyed;
    return layout;
}

std::vector<PlacedLine> place_lines(const Layout& layout, const Sample& sample) {
    std::vector<PlacedLine> placed;
    Matcher(&placed).take_sample(layout, sample);
    return placed;
}

}  // namespace grader::spec
