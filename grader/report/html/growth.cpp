#include "report/html/pages.hpp"

#include <fmt/format.h>

#include "embedded/growth_template.hpp"
#include "report/growth_plot.hpp"
#include "report/growth_text.hpp"
#include "report/html/document.hpp"

namespace grader::report {
namespace {

using View = nlohmann::ordered_json;

View cell_view(const Cell& cell) {
    return {{"text", cell.text},
            {"style", "key " + style_of(cell.tone) + (cell.align_right ? " amount" : "")}};
}

View plot_view(const GrowthPlot& plot) {
    constexpr double left = 72;
    constexpr double right = 510;
    constexpr double top = 12;
    constexpr double bottom = 232;
    using Mark = GrowthPlot::Mark;
    View view{{"title", plot.title}, {"has_others", !plot.other_patterns.empty()}};
    const auto x_of = [](const Mark& mark) { return left + mark.x * (right - left); };
    const auto y_of = [](const Mark& mark) { return bottom - mark.y * (bottom - top); };
    const auto add_line = [&](const char* style, const std::vector<Mark>& marks) {
        std::string places;
        for (const Mark& mark : marks) places += fmt::format("{:.1f},{:.1f} ", x_of(mark), y_of(mark));
        view["lines"].push_back({{"style", style}, {"places", places}});
    };
    const auto add = [&](const char* list, const Mark& mark, double x, double y, const char* anchor) {
        view[list].push_back({{"text", mark.label},
                              {"x", fmt::format("{:.1f}", x)},
                              {"y", fmt::format("{:.1f}", y)},
                              {"anchor", anchor}});
    };
    for (const Mark& tick : plot.y_ticks) {
        add_line("grid", {tick, {1, tick.y}});
        add("labels", tick, left - 6, y_of(tick) + 4, "end");
    }
    for (const Mark& tick : plot.x_ticks) {
        add_line("grid", {tick, {tick.x, 1}});
        add("labels", tick, x_of(tick), bottom + 16, tick.x < 1 ? "middle" : "end");
    }
    for (const std::vector<Mark>& other : plot.other_patterns) add_line("other", other);
    add_line("limit", {plot.limit, {1, plot.limit.y}});
    add("labels", plot.limit, left + 4, y_of(plot.limit) - 4, "start");
    add_line("law", plot.law);
    for (const Mark& point : plot.points) add("points", point, x_of(point), y_of(point), "");
    return view;
}

View growth_view(const GrowthResult& result, bool names_problem) {
    View view{{"solution", result.solution},
              {"problem", names_problem ? result.problem : ""},
              {"failure", result.failure},
              {"notes", result.notes}};
    if (result.curves.empty()) return view;
    view["headline"] = cell_view(describe_time(result));
    view["details"] = transformed(describe_details(result), cell_view);
    for (const auto& plot : {time_plot(result), memory_plot(result)}) {
        if (plot) view["plots"].push_back(plot_view(*plot));
    }
    const std::vector<Row> rows = patterns_table(result);
    view["titles"] = transformed(rows.front(), cell_view);
    for (std::size_t i = 1; i < rows.size(); ++i)
        view["rows"].push_back({{"cells", transformed(rows[i], cell_view)}});
    return view;
}

}  // namespace

std::string render_html(const GrowthReport& report) {
    View view{{"interrupted", report.interrupted}, {"errors", render_errors(report.errors, {})}};
    for (const GrowthResult& result : report.results)
        view["results"].push_back(
            growth_view(result, report.results.front().problem != report.results.back().problem));
    return html_document("growth", embedded::growth_template, view);
}

}  // namespace grader::report
