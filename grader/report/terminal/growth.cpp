#include "report/terminal/searches.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/growth_plot.hpp"
#include "report/growth_text.hpp"

namespace grader::report {
namespace {

std::string draw_in_letters(const GrowthPlot& plot, const Screen& screen) {
    constexpr std::size_t height = 12;
    constexpr std::size_t margin = 14;
    const std::size_t width =
        screen.width == 0 ? 60 : std::clamp<std::size_t>(screen.width, 40, 75) - margin - 1;
    const auto cell = [](double place, std::size_t count) {
        return static_cast<std::size_t>(
            std::lround(std::clamp(place, 0.0, 1.0) * static_cast<double>(count - 1)));
    };
    Strings rows(height, std::string(width, ' '));
    Strings labels(height);
    for (const GrowthPlot::Mark& tick : plot.y_ticks) labels[cell(tick.y, height)] = tick.label;
    labels[cell(plot.limit.y, height)] = plot.limit.label;
    rows[cell(plot.limit.y, height)].assign(width, '-');
    for (const GrowthPlot::Mark& mark : plot.law) rows[cell(mark.y, height)][cell(mark.x, width)] = '.';
    for (const GrowthPlot::Mark& mark : plot.points) rows[cell(mark.y, height)][cell(mark.x, width)] = 'o';

    std::string text =
        "  " + screen.paint(Tone::dim, plot.title + ", on log scales: o measured, . fitted") + "\n";
    for (std::size_t row = height; row-- > 0;) {
        rows[row].erase(rows[row].find_last_not_of(' ') + 1);
        text += screen.paint(Tone::dim, fmt::format("{:>{}} |", labels[row], margin - 1)) +
                replace_all(rows[row], "o", screen.paint(Tone::bold, "o")) + "\n";
    }
    std::string sizes;
    const std::string& last = plot.x_ticks.back().label;
    const std::size_t start_of_last = width - std::min(last.size(), width);
    for (const GrowthPlot::Mark& tick : plot.x_ticks) {
        const std::size_t start = cell(tick.x, width);
        if ((start > sizes.size() || sizes.empty()) && start + tick.label.size() < start_of_last)
            sizes += std::string(start - sizes.size(), ' ') + tick.label;
    }
    sizes += std::string(start_of_last - sizes.size(), ' ') + last;
    return text + std::string(margin, ' ') + screen.paint(Tone::dim, "+" + std::string(width, '-')) + "\n" +
           std::string(margin + 1, ' ') + screen.paint(Tone::dim, sizes) + "\n";
}

std::string render_growth(const GrowthResult& result, const Screen& screen) {
    std::string text = screen.paint(Tone::bold, result.solution + ":") + " ";
    if (result.curves.empty()) {
        const std::string headline = first_line(result.failure);
        text += screen.paint(Tone::bad, headline) + "\n" +
                render_block(trim(result.failure.substr(headline.size())), 2, 20);
    } else {
        const Cell headline = describe_time(result);
        text += screen.paint(headline.tone, headline.text) + "\n";
        for (const Cell& line : describe_details(result))
            text += "  " + screen.paint(line.tone, line.text) + "\n";
        if (const auto plot = time_plot(result)) text += "\n" + draw_in_letters(*plot, screen);
        if (result.curves.size() > 1) text += "\n" + render_table(patterns_table(result), screen, 2);
    }
    for (const std::string& note : result.notes)
        text += "  " + screen.paint(Tone::dim, "note: " + note) + "\n";
    return text;
}

}  // namespace

std::string render_terminal(const GrowthReport& report, const Screen& screen) {
    return join(transformed(report.results, [&](const auto& one) { return render_growth(one, screen); }),
                "\n");
}

}  // namespace grader::report
