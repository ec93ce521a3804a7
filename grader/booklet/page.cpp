#include "booklet/page.hpp"

#include <nettle/base64.h>

#include "base/hash.hpp"
#include "base/machine.hpp"
#include "base/printable.hpp"
#include "booklet/blocks.hpp"
#include "booklet/markdown.hpp"
#include "embedded/booklet_script.hpp"
#include "embedded/booklet_style.hpp"

namespace grader::booklet {
namespace {

std::string in_base64(std::string_view bytes) {
    std::string encoded(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '=');
    base64_encode_raw(encoded.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
    return encoded;
}

std::string html_text(std::string_view text) {
    return substitute(printable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {"\"", "&quot;"}});
}

// Gives `change` each part that starts with `open` and ends with the next `close`, without those two. Only
// md4c's own tags are found, since it escapes the < of all other text.
std::string with_each(std::string_view html, std::string_view open, std::string_view close,
                      const std::function<std::string(const std::string&)>& change) {
    std::string changed;
    for (std::size_t start = 0; (start = html.find(open)) != std::string::npos;) {
        const std::size_t end = html.find(close, start + open.size());
        if (end == std::string::npos) break;
        changed.append(html.substr(0, start))
            .append(change(std::string(html.substr(start + open.size(), end - start - open.size()))));
        html.remove_prefix(end + close.size());
    }
    return changed.append(html);
}

std::string with_pictures(const std::string& html, const Chapter& chapter) {
    Diagnostics errors;
    Bytes size = 0;
    std::string changed = with_each(html, "<img src=\"", "\"", [&](const std::string& written) {
        const std::string address = substitute(written, {{"&#x27;", "'"}, {"&amp;", "&"}});
        std::string why_not = "the pictures together are larger than " + format_size(max_chapter_size);
        const auto picture =
            size > max_chapter_size ? std::nullopt : find_picture(chapter.file, address, why_not);
        if (!picture) {
            if (errors.size() < 20)
                add_new(errors, {{display_path(chapter.file)},
                                 "the picture " + in_quotes(address) + " cannot be used: " + why_not});
            return std::string();
        }
        size += std::ssize(picture->bytes);
        return fmt::format("<img src=\"data:{};base64,{}\"", picture->media_type, in_base64(picture->bytes));
    });
    refuse_if_any(errors);
    return changed;
}

// Other links would lead nowhere, or run a script.
std::string with_web_links(const std::string& html) {
    return with_each(html, "<a href=\"", "\"", [](const std::string& address) {
        const bool is_kept = address.starts_with("https://") || address.starts_with("http://");
        return is_kept ? "<a href=\"" + address + "\"" : "<a";
    });
}

std::string dialogue_table(const std::string& lines, const Wording& say) {
    std::string table = fmt::format("<table class=\"dialogue\"><thead><tr><th>{}<th>{}</thead>",
                                    say(Phrase::reads), say(Phrase::writes));
    for (const std::string& line : split_lines(lines)) {
        if (line.starts_with("&lt;")) {
            table += "<tr><td>" + line.substr(4) + "<td>";
        } else if (line.starts_with("&gt;")) {
            table += "<tr><td><td>" + line.substr(4);
        } else {
            table += "<tr><td colspan=\"2\">" + line;
        }
    }
    return table + "</table>";
}

// An input stands beside its output, unless a line of either is too long for half a page.
std::string with_samples_laid_out(const std::string& html, const Wording& say) {
    constexpr std::size_t widest_half = 40;
    constexpr std::string_view end = "</code></pre>\n";
    const std::string paired = with_each(html, "<h4>", end, [&](const std::string& part) {
        const std::size_t own = part.rfind("<h4>");
        const std::string before = own == std::string::npos ? "" : "<h4>" + part.substr(0, own);
        const std::string box =
            "<h4>" + part.substr(own == std::string::npos ? 0 : own + 4) + std::string(end);
        constexpr std::string_view opening = "</h4>\n<pre><code class=\"language-";
        if (!contains_any(box, {std::string(opening) + "input\">", std::string(opening) + "output\">"}))
            return before + box;
        bool is_wide = false;
        for (const std::string& line : split_lines(box.substr(box.find("\">") + 2)))
            is_wide = is_wide || display_width(line) > widest_half;
        return fmt::format("{}<div class=\"sample{}\">{}</div>", before, is_wide ? " wide" : "", box);
    });
    return with_each(paired, "<pre><code class=\"language-dialogue\">", end,
                     [&](const std::string& lines) { return dialogue_table(lines, say); });
}

std::string chapter_html(const Chapter& chapter, const std::string& label) {
    const std::string html = html_from_markdown("# " + label + chapter.title + "\n\n" + chapter.body);
    return fmt::format(
        "<article lang=\"{}\" data-problem=\"{}\">\n{}</article>\n", chapter.language,
        html_text(chapter.problem->name),
        with_pictures(with_samples_laid_out(with_web_links(html), Wording(chapter.language)), chapter));
}

std::string cover_html(const std::string& title, const std::vector<Chapter>& chapters) {
    const Wording say(chapters.front().language);
    std::string markdown =
        fmt::format("# {}\n\n| | {} | {} | {} |\n|:-:|---|--:|--:|\n", markdown_text(title),
                    say(Phrase::problem), say(Phrase::time_limit), say(Phrase::memory_limit));
    for (std::size_t i = 0; i < chapters.size(); ++i) {
        const Rules& rules = chapters[i].problem->rules;
        markdown += fmt::format("| {} | {} | {} | {} |\n", problem_label(i),
                                replace_all(replace_all(chapters[i].title, "\\|", "|"), "|", "\\|"),
                                rules.is_output_only() ? "–" : time_text(rules.limits.time, say),
                                rules.is_output_only() ? "–" : memory_text(rules.limits.memory));
    }
    const auto nothing = [](const std::string& /*picture*/) { return ""; };
    return "<header>" + with_each(with_web_links(html_from_markdown(markdown)), "<img ", ">", nothing) +
           "</header>\n";
}

Path katex_folder() {
    for (const std::string& folder :
         split(environment_variable("XDG_DATA_DIRS").value_or("") + ":/usr/local/share:/usr/share", ':')) {
        if (Path katex = Path(folder) / "javascript/katex";
            folder.starts_with('/') && is_file(katex / "katex.min.js"))
            return katex;
    }
    refuse("formulas need KaTeX, which is not installed (on Debian or Ubuntu: apt install libjs-katex)");
}

// Each font is listed in three formats, of which every browser takes the first.
std::string katex_style(const Path& folder) {
    return with_each(read_file(folder / "katex.min.css"), "src:url(", "}", [&](const std::string& sources) {
        return "src:url(data:font/woff2;base64," +
               in_base64(read_file(folder / sources.substr(0, sources.find(')')))) + ")}";
    });
}

}  // namespace

std::string problem_label(std::size_t index) {
    constexpr std::size_t letters = 26;
    return (index >= letters ? problem_label(index / letters - 1) : "") +
           static_cast<char>('A' + index % letters);
}

std::string html_page(const std::vector<Chapter>& chapters, const std::optional<std::string>& cover) {
    std::string body = cover ? cover_html(*cover, chapters) : "";
    for (std::size_t i = 0; i < chapters.size(); ++i)
        body += chapter_html(chapters[i], cover ? problem_label(i) + ". " : "");
    const Path katex = contains_text(body, "<x-equation") ? katex_folder() : Path();
    const std::string script =
        (katex.empty() ? "" : read_file(katex / "katex.min.js")) +
        fmt::format("\n;const complaintLabel = '{}';\n{}", complaint_label, embedded::booklet_script);
    const Digest digest = digest_of(script);
    const Problem& first = *chapters.front().problem;
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; font-src "
        "data:; "
        "style-src 'unsafe-inline'; script-src 'sha256-{}'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{}</title>\n<style>{}\n{}</style>\n{}<script>{}</script>\n</html>\n",
        chapters.front().language,
        in_base64({reinterpret_cast<const char*>(digest.bytes.data()), digest.bytes.size()}),
        html_text(cover.value_or(first.title.empty() ? first.name : first.title)),
        katex.empty() ? "" : katex_style(katex), embedded::booklet_style, body, script);
}

}  // namespace grader::booklet
