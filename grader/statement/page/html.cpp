#include <gumbo.h>
#include <md4c-html.h>

#include <algorithm>
#include <memory>
#include <span>

#include "base/error.hpp"
#include "statement/page/page.hpp"

namespace grader::statement {
namespace {

constexpr std::size_t max_depth = 1000;
constexpr std::size_t max_reopened = 300'000;

// The parser takes quadratic time on deep markup, on styles that are left open and on long lists of
// attributes, so these must be counted first.
void refuse_deep_markup(std::string_view html) {
    Strings open;
    std::size_t reopened = 0;
    std::size_t open_styles = 0;
    for (std::size_t at = html.find('<'); at != std::string::npos; at = html.find('<', at + 1)) {
        const bool closes = html.substr(at + 1).starts_with('/');
        const std::string_view rest = html.substr(at + (closes ? 2 : 1), 20);
        const std::string name = lowercase(rest.substr(0, rest.find_first_of(" \t\n/><")));
        const std::string_view tag = html.substr(at, std::min(html.find('<', at + 1), html.size()) - at);
        const std::string_view attributes = tag.substr(0, tag.find('>'));
        reopened += open_styles;
        if (reopened > max_reopened ||
            (!name.empty() && is_letter(name[0]) && std::ranges::count(attributes, ' ') > 20'000))
            refuse("its markup is too tangled; paste the statement as text");
        if (name.empty() || name[0] < 'a' || name[0] > 'z' ||
            is_among(name, "p li br hr img input meta link td th tr dd dt option path use rect col wbr"))
            continue;
        const bool is_style = is_among(name, "a b big code em font i nobr s small strike strong tt u");
        if (!closes) open.push_back(name);
        if (!closes && is_style) ++open_styles;
        const auto last = std::find(open.rbegin(), open.rend(), name);
        if (closes && last != open.rend()) {
            open.erase(last.base() - 1);
            open_styles -= is_style ? 1 : 0;
        }
        if (open.size() > max_depth) refuse("its tags nest more than " + std::to_string(max_depth) + " deep");
    }
}

std::span<GumboNode*> children_of(const GumboNode& node) {
    if (node.type != GUMBO_NODE_ELEMENT) return {};
    return {reinterpret_cast<GumboNode**>(node.v.element.children.data), node.v.element.children.length};
}

std::string attribute_of(const GumboNode& node, const char* name) {
    const GumboAttribute* found =
        node.type == GUMBO_NODE_ELEMENT ? gumbo_get_attribute(&node.v.element.attributes, name) : nullptr;
    return found != nullptr ? found->value : "";
}

std::string tag_of(const GumboNode& node) {
    if (node.type != GUMBO_NODE_ELEMENT) return "";
    if (node.v.element.tag != GUMBO_TAG_UNKNOWN) return gumbo_normalized_tagname(node.v.element.tag);
    const std::string_view written(node.v.element.original_tag.data, node.v.element.original_tag.length);
    return written.empty() ? "" : lowercase(written.substr(1, written.find_first_of(" \t\n/>") - 1));
}

bool has_class(const GumboNode& node, std::string_view name) {
    return is_among(name, attribute_of(node, "class"));
}

template <typename Test>
const GumboNode* find_within(const GumboNode& node, const Test& is_wanted, std::size_t depth = 0) {
    if (is_wanted(node)) return &node;
    for (const GumboNode* child : depth < max_depth ? children_of(node) : std::span<GumboNode*>()) {
        if (const GumboNode* found = find_within(*child, is_wanted, depth + 1)) return found;
    }
    return nullptr;
}

class PageWriter {
public:
    Page write(const GumboNode& root) {
        const GumboNode* english =
            find_within(root, [](const GumboNode& node) { return has_class(node, "lang-en"); });
        has_english_ = english != nullptr && find_within(*english, [](const GumboNode& node) {
                                                 return tag_of(node) == "pre";
                                             }) != nullptr;
        visit(root, {});
        end_passage();
        return std::move(page_);
    }

private:
    struct Context {
        Passage::Kind kind = Passage::Kind::paragraph;
        bool is_marked = false;  // as a formula, or as typewriter text
        std::size_t depth = 0;

        bool is_code() const { return kind == Passage::Kind::code; }
    };

    void end_passage() {
        if (passage_.kind != Passage::Kind::code) passage_.text = trim(passage_.text);
        if (!passage_.text.empty() || passage_.kind == Passage::Kind::code) page_.push_back(passage_);
        passage_ = {};
    }

    void add(std::string_view text, Context context) {
        if (!context.is_code() || !trim(text).empty() || passage_.kind == context.kind)
            passage_.kind = context.kind;
        for (const char letter : text) {
            if (context.is_code() || !is_space(letter)) {
                passage_.text += letter;
            } else if (!passage_.text.empty() && !is_space(passage_.text.back())) {
                passage_.text += ' ';
            }
        }
    }

    // What a browser does not show, and what it shows of a formula whose source is at hand.
    bool is_left_out(const GumboNode& node, const std::string& tag) const {
        const std::string classes = attribute_of(node, "class");
        if (tag == "script") return !attribute_of(node, "type").starts_with("math/tex");
        return is_among(tag, "head style button nav footer select textarea svg noscript mjx-math rt") ||
               (has_english_ && has_class(node, "lang-ja")) ||
               (classes.starts_with("MathJax") && tag != "mjx-container") ||
               contains_any(classes, {"btn-copy", "input-output-copier"}) ||
               replace_all(attribute_of(node, "style"), " ", "").find("display:none") != std::string::npos;
    }

    void visit_children(const GumboNode& node, Context context) {
        for (const GumboNode* child : children_of(node)) visit(*child, context);
    }

    void enclose(const GumboNode& node, const char* mark, Context context) {
        const bool adds_marks = !context.is_marked && !context.is_code();
        context.is_marked = true;
        if (adds_marks) add(mark, context);
        visit_children(node, context);
        if (adds_marks) add(mark, context);
    }

    // The source of a formula that KaTeX or MathJax has drawn, or else its MathML.
    static const GumboNode* source_of_formula(const GumboNode& node) {
        const GumboNode* source =
            find_within(node, [](const GumboNode& one) { return tag_of(one) == "annotation"; });
        return source != nullptr
                   ? source
                   : find_within(node, [](const GumboNode& one) { return tag_of(one) == "math"; });
    }

    // False if the element starts a passage.
    bool visit_inline(const GumboNode& node, const std::string& tag, Context context) {
        if (tag == "mjx-container" || tag == "math" || has_class(node, "katex")) {
            const GumboNode* copy =
                find_within(node, [](const GumboNode& one) { return has_class(one, "mjx-copytext"); });
            if (copy != nullptr) {
                visit_children(*copy, context);
            } else if (const GumboNode* source = source_of_formula(node)) {
                enclose(*source, "$", context);
            }
        } else if (is_among(tag, "var i script x-equation") || has_class(node, "tex-span") ||
                   has_class(node, "math")) {
            // Italics are a name only if they are short.
            const std::span<GumboNode*> parts = children_of(node);
            const bool is_prose =
                tag == "i" && (parts.empty() || (parts[0]->type == GUMBO_NODE_TEXT &&
                                                 std::string_view(parts[0]->v.text.text).size() > 3));
            enclose(node, is_prose ? "" : "$", context);
        } else if (is_among(tag, "code tt samp kbd") || has_class(node, "tex-font-style-tt")) {
            enclose(node, "`", context);
        } else if (tag == "sub" || tag == "sup") {
            add(tag == "sub" ? "_{" : "^{", context);
            enclose(node, "", context);
            add("}", context);
        } else if (is_among(tag, "msub msup") && children_of(node).size() == 2) {
            visit(*children_of(node)[0], context);
            add(tag == "msub" ? "_{" : "^{", context);
            visit(*children_of(node)[1], context);
            add("}", context);
        } else {
            return false;
        }
        return true;
    }

    void visit(const GumboNode& node, Context context) {
        if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE)
            return add(node.v.text.text, context);
        const std::string tag = tag_of(node);
        if (node.type != GUMBO_NODE_ELEMENT || ++context.depth > max_depth || is_left_out(node, tag)) return;
        // Markdown's ```input1 says what the block is.
        if (const std::string classes = attribute_of(node, "class");
            classes.starts_with("language-input") || classes.starts_with("language-output"))
            page_.push_back({Passage::Kind::heading, "sample " + classes.substr(9, classes.find('|') - 9)});
        if (visit_inline(node, tag, context)) return;
        const bool is_heading = is_among(tag, "h1 h2 h3 h4 h5 h6") || has_class(node, "title");
        const bool is_block =
            is_among(tag, "p div br li ul ol dt dd tr td th table section center blockquote");
        if (context.is_code() && !is_heading && tag != "pre") {
            // Some judges give each line of a sample a block of its own.
            const std::size_t start = passage_.text.size();
            visit_children(node, context);
            const bool is_ended = passage_.text.size() > start && passage_.text.back() == '\n';
            if (is_block && !is_ended) add("\n", context);
        } else if (context.kind == Passage::Kind::row && is_block) {
            visit_children(node, context);
            passage_.text += tag == "td" || tag == "th" ? '\t' : ' ';
        } else if (is_block || is_heading || tag == "pre") {
            end_passage();
            const auto is_code = [](const GumboNode& one) { return tag_of(one) == "pre"; };
            if (tag == "li") context.kind = Passage::Kind::item;
            if (tag == "tr" && find_within(node, is_code) == nullptr) context.kind = Passage::Kind::row;
            if (tag == "pre") passage_.kind = context.kind = Passage::Kind::code;
            if (is_heading) context.kind = Passage::Kind::heading;
            visit_children(node, context);
            end_passage();
        } else {
            visit_children(node, context);
        }
    }

    Page page_;
    Passage passage_;
    bool has_english_ = false;  // beside Japanese, on AtCoder
};

}  // namespace

Page page_from_html(std::string_view html) {
    refuse_deep_markup(html);
    GumboOptions options = kGumboDefaultOptions;
    options.max_errors = 0;
    const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
    const std::unique_ptr<GumboOutput, decltype(destroy)> parsed(
        gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
    return PageWriter().write(*parsed->root);
}

Page page_from_markdown(std::string_view markdown) {
    const std::string text = replace_all(markdown, "$$$", "$");
    std::string html;
    const auto collect = [](const MD_CHAR* part, MD_SIZE size, void* whole) {
        static_cast<std::string*>(whole)->append(part, size);
    };
    md_html(text.data(), static_cast<MD_SIZE>(text.size()), collect, &html,
            MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS, 0);
    return page_from_html(html);
}

}  // namespace grader::statement
