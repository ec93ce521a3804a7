#include "report/html/growth.hpp"

#include <fmt/format.h>

#include "base/printable.hpp"
#include "report/growth_plot.hpp"
#include "report/growth_text.hpp"
#include "report/html/document.hpp"

namespace grader::report {
namespace {

// The only way that text enters the page.
std::string text_element(std::string_view tag, std::string_view text, std::string_view attributes = "") {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, escape_html(printable_lines(text)));
}

std::string class_of(const Cell& cell) {
    const char* tone = cell.tone == Tone::good      ? " good"
                       : cell.tone == Tone::warning ? " warning"
                       : cell.tone == Tone::bad     ? " bad"
                                                    : "";
    return fmt::format(R"( class="key{}{}")", tone, cell.align_right ? " amount" : "");
}

std::string draw_as_svg(const GrowthPlot& plot) {
    constexpr double left = 72;
    constexpr double right = 510;
    constexpr double top = 12;
    constexpr double bottom = 232;
    using Mark = GrowthPlot::Mark;
    const auto x_of = [](const Mark& mark) { return left + mark.x * (right - left); };
    const auto y_of = [](const Mark& mark) { return bottom - mark.y * (bottom - top); };
    const auto line = [&](const char* kind, const std::vector<Mark>& marks) {
        std::string places;
        for (const Mark& mark : marks) places += fmt::format("{:.1f},{:.1f} ", x_of(mark), y_of(mark));
        return fmt::format(R"(<polyline class="{}" points="{}"/>)", kind, places);
    };
    const auto label = [](const std::string& text, double x, double y, const char* anchor) {
        return text_element("text", text,
                            fmt::format(R"( x="{:.1f}" y="{:.1f}" text-anchor="{}")", x, y, anchor));
    };
    std::string svg;
    for (const Mark& tick : plot.y_ticks)
        svg += line("grid", {tick, {1, tick.y}}) + label(tick.label, left - 6, y_of(tick) + 4, "end");
    for (const Mark& tick : plot.x_ticks)
        svg += line("grid", {tick, {tick.x, 1}}) +
               label(tick.label, x_of(tick), bottom + 16, tick.x < 1 ? "middle" : "end");
    for (const std::vector<Mark>& other : plot.other_manners) svg += line("other", other);
    svg += line("limit", {plot.limit, {1, plot.limit.y}}) +
           label(plot.limit.label, left + 4, y_of(plot.limit) - 4, "start");
    svg += line("law", plot.law);
    for (const Mark& point : plot.points) {
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5">{}</circle>)", x_of(point), y_of(point),
                           text_element("title", point.label));
    }
    return fmt::format(
        R"(<figure><figcaption>{} {}</figcaption><svg role="img" viewBox="0 0 520 256">{}</svg></figure>)",
        text_element("span", plot.title),
        text_element("small",
                     plot.other_manners.empty() ? "log scales" : "log scales; other manners are grey"),
        svg);
}

std::string table_element(const std::vector<Row>& rows) {
    std::string html;
    for (const Row& row : rows) {
        const bool is_heading = &row == &rows.front();
        std::string cells;
        for (const Cell& cell : row)
            cells += text_element(is_heading ? "th" : "td", cell.text, class_of(cell));
        html += is_heading ? "<thead><tr>" + cells + "</tr></thead>" : "<tr>" + cells + "</tr>";
    }
    return R"(<div class="scroller"><table>)" + html + "</table></div>";
}

std::string growth_section(const GrowthResult& result, bool names_problem) {
    std::string html = "<h2>" + text_element("span", result.solution) + " " +
                       text_element("small", names_problem ? result.problem : "") + "</h2>";
    if (result.curves.empty()) {
        html += text_element("pre", result.failure);
    } else {
        const Cell headline = describe_time(result);
        html += text_element("h3", headline.text, class_of(headline));
        for (const Cell& line : describe_details(result))
            html += text_element("p", line.text, class_of(line));
        html += R"(<div class="plots">)";
        for (const auto& plot : {time_plot(result), memory_plot(result)})
            html += plot ? draw_as_svg(*plot) : "";
        html += "</div>" + table_element(manners_table(result));
    }
    for (const std::string& note : result.notes)
        html += text_element("p", "Note: " + note, R"( class="dim")");
    return R"(<section class="growth">)" + html + "</section>\n";
}

}  // namespace

std::string render_html(const GrowthReport& report) {
    std::string body = "<main><h1>Time and memory against size</h1>\n";
    if (report.interrupted) body += "<p>It was interrupted, so solutions are missing.</p>";
    if (!report.errors.empty())
        body += "<section><h2>Errors</h2>" + text_element("pre", render_errors(report.errors, {})) +
                "</section>\n";
    for (const GrowthResult& result : report.results)
        body += growth_section(result, report.results.front().problem != report.results.back().problem);
    return html_document("growth", body + "</main>");
}

}  // namespace grader::report
