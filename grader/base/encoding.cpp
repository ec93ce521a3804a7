#include "base/encoding.hpp"

#include <iconv.h>
#include <unicode/ucsdet.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "base/printable.hpp"

namespace grader {
namespace {

using namespace std::string_view_literals;

class Decoder {
public:
    explicit Decoder(const char* encoding) : converter_(::iconv_open("UTF-8", encoding)) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() {
        if (usable()) ::iconv_close(converter_);
    }

    // A character may be split between two calls.
    std::string decode(std::string_view bytes) {
        pending_ += bytes;
        if (!usable() || failed_) return fail();
        std::string decoded(4 * pending_.size(), '\0');
        char* in = pending_.data();
        char* out = decoded.data();
        std::size_t in_left = pending_.size();
        std::size_t out_left = decoded.size();
        if (::iconv(converter_, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != EINVAL) return fail();
        pending_.erase(0, pending_.size() - in_left);
        decoded.resize(decoded.size() - out_left);
        return decoded;
    }

    bool complete() const { return !failed_ && pending_.empty(); }

private:
    bool usable() const { return reinterpret_cast<std::intptr_t>(converter_) != -1; }

    std::string fail() {
        failed_ = true;
        pending_.clear();
        return "";
    }

    iconv_t converter_;
    std::string pending_;
    bool failed_ = false;
};

class LineEnds {
public:
    LineEnds(Repairs& repairs, const std::function<void(std::string_view)>& write)
        : repairs_(repairs), write_(write) {}

    void add(std::string_view text) {
        if (text.empty()) return;
        // A lone CR is data, unless the file ends all its lines that way.
        if (last_ == nothing) lone_cr_ends_lines_ = text.find('\n') == std::string_view::npos;
        const bool after_cr = last_ == '\r';
        last_ = static_cast<unsigned char>(text.back());
        if (!after_cr && text.find('\r') == std::string_view::npos) return write_(text);

        std::string clean;
        bool held_cr = after_cr;
        for (const char letter : text) {
            if (held_cr && letter != '\n') clean += lone_cr_ends_lines_ ? '\n' : '\r';
            if (held_cr && (letter == '\n' || lone_cr_ends_lines_)) repairs_.line_ends = true;
            held_cr = letter == '\r';
            if (!held_cr) clean += letter;
        }
        write_(clean);
    }

    void finish(LastNewline missing) {
        if (last_ == nothing || last_ == '\n') return;
        (last_ == '\r' ? repairs_.line_ends : repairs_.last_newline) = true;
        if (last_ == '\r' || missing == LastNewline::add) write_("\n");
    }

private:
    static constexpr int nothing = -1;

    Repairs& repairs_;
    const std::function<void(std::string_view)>& write_;
    int last_ = nothing;
    bool lone_cr_ends_lines_ = false;
};

struct Mark {
    std::string_view bytes;
    const char* wide_encoding;
};

// Only lines of plain ASCII are recognised, so that binary data is never taken for text.
bool is_unmarked_utf16(std::string_view start, std::size_t letter_at) {
    for (std::size_t i = 0; i < start.size(); ++i) {
        const bool is_text = is_space(start[i]) || (start[i] > ' ' && start[i] <= '~');
        if (i % 2 == letter_at ? !is_text : start[i] != '\0') return false;
    }
    return start.size() % 2 == 0 && contains(start, '\n');
}

Mark byte_order_mark(std::string_view start) {
    for (const Mark& mark : {Mark{"\xef\xbb\xbf", nullptr},
                             {"\xff\xfe\0\0"sv, "UTF-32LE"},
                             {"\0\0\xfe\xff"sv, "UTF-32BE"},
                             {"\xff\xfe", "UTF-16LE"},
                             {"\xfe\xff", "UTF-16BE"}}) {
        if (start.starts_with(mark.bytes)) return mark;
    }
    if (is_unmarked_utf16(start, 0)) return {"", "UTF-16LE"};
    if (is_unmarked_utf16(start, 1)) return {"", "UTF-16BE"};
    return {"", nullptr};
}

// The words that are not plain ASCII, repeated. ICU would take the code around them for English, and gives
// every encoding the same confidence on fewer than ten characters.
std::string detector_input(std::string_view bytes) {
    constexpr std::size_t enough = 4000;
    std::string words;
    for (std::size_t start = 0, end = 0; start < bytes.size() && words.size() < enough; start = ++end) {
        bool is_ascii = true;
        for (bool after_high = false; end < bytes.size(); ++end) {
            const auto byte = static_cast<unsigned char>(bytes[end]);
            if (byte < 0x80 && (after_high ? byte < 0x40 : std::isalpha(byte) == 0)) break;
            after_high = byte >= 0x80;
            is_ascii = is_ascii && !after_high;
        }
        if (!is_ascii) words.append(bytes.substr(start, end - start)).append(" ");
    }
    while (!words.empty() && words.size() < enough) words += words;
    return words;
}

std::string guess_encoding(std::string_view bytes) {
    const std::string input = detector_input(bytes);
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), input.data(), static_cast<std::int32_t>(input.size()), &status);
    std::int32_t count = 0;
    const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
    std::map<std::string, int> confidence;
    for (std::int32_t i = 0; i < count; ++i)
        confidence.emplace(ucsdet_getName(matches[i], &status), ucsdet_getConfidence(matches[i], &status));
    // GBK accepts nearly any pair of bytes, so it wins a tie only with the common characters of GB2312.
    confidence["GB18030"] += to_utf8(bytes, "GB2312") ? 1 : 0;
    // iconv's name and ICU's. The first wins a tie, and any bytes are valid Latin-1.
    Substitutions encodings{{"Shift_JIS", "Shift_JIS"}, {"Big5", "Big5"},         {"CP949", "EUC-KR"},
                            {"GBK", "GB18030"},         {"Latin1", "ISO-8859-1"}, {"CP1251", "windows-1251"}};
    std::erase_if(encodings, [&](const auto& names) { return !to_utf8(bytes, names.first); });
    return std::ranges::max(encodings, {}, [&](const auto& names) { return confidence[names.second]; }).first;
}

}  // namespace

std::string Repairs::describe() const {
    Strings found;
    if (wide_encoding) found.emplace_back("a UTF-16 or UTF-32 encoding");
    if (byte_order_mark) found.emplace_back("a byte order mark");
    if (line_ends) found.emplace_back("CRLF or CR line ends");
    if (last_newline) found.emplace_back("no last newline");
    return join(found, " and ");
}

Repairs clean_text(const Data& raw, const std::function<void(std::string_view)>& write, LastNewline missing) {
    Repairs repairs;
    LineEnds lines(repairs, write);
    std::optional<Decoder> decoder;
    bool at_start = true;
    raw.for_each_chunk([&](std::string_view chunk) {
        if (std::exchange(at_start, false)) {
            const Mark mark = byte_order_mark(chunk);
            chunk.remove_prefix(mark.bytes.size());
            repairs.wide_encoding = mark.wide_encoding != nullptr;
            repairs.byte_order_mark = !mark.bytes.empty() && !repairs.wide_encoding;
            if (repairs.wide_encoding) decoder.emplace(mark.wide_encoding);
        }
        if (decoder) {
            lines.add(decoder->decode(chunk));
        } else {
            lines.add(chunk);
        }
    });
    lines.finish(missing);
    repairs.undecodable = decoder && !decoder->complete();
    return repairs;
}

std::optional<std::string> clean_text(std::string raw) {
    std::string clean;
    const Repairs repairs =
        clean_text(Data::of(std::move(raw)), [&](std::string_view part) { clean += part; });
    if (repairs.undecodable) return std::nullopt;
    return clean;
}

DecodedText decode_text(const std::string& raw, const std::string& stated, LastNewline missing) {
    std::string bytes;
    if (clean_text(
            Data::of(raw), [&](std::string_view part) { bytes += part; }, missing)
            .undecodable)
        bytes = raw;
    if (is_utf8(bytes)) return {bytes, bytes};
    const bool is_guess = stated.empty() || !to_utf8(bytes, stated);
    const std::string encoding = is_guess ? guess_encoding(bytes) : stated;
    return {to_utf8(bytes, encoding).value_or(""), bytes, encoding, is_guess};
}

std::string note_on_guess(const std::string& file, const std::string& encoding) {
    return file + " is not UTF-8, and was read as " + encoding + "; if that is wrong, use --source-encoding";
}

bool lacks_last_newline(const Data& data) {
    return data.size() > 0 && data.read(data.size() - 1, 1) != "\n";
}

Data with_last_newline(const Data& data) {
    if (!lacks_last_newline(data)) return data;
    Fd file = make_memory_file();
    const auto add = [&](std::string_view part) { write_all(file.get(), part, "a file in memory"); };
    data.for_each_chunk(add);
    add("\n");
    return Data::from_fd(std::move(file));
}

std::optional<std::string> to_utf8(std::string_view text, const std::string& encoding) {
    // Windows writes CP932. In iconv's Shift_JIS a backslash would be a yen sign.
    const bool is_japanese = contains(Strings{"shift_jis", "shift-jis", "sjis"}, lowercase(encoding));
    Decoder decoder(is_japanese ? "CP932" : encoding.c_str());
    std::string decoded = decoder.decode(text);
    if (!decoder.complete()) return std::nullopt;
    return decoded;
}

bool is_encoding(const std::string& name) {
    return !name.empty() && !contains(name, '/') && to_utf8("a\n", name) == "a\n";
}

}  // namespace grader
