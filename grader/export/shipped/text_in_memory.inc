// What the comparison takes from the rest of the grader, for texts that are held in memory.
#include <map>

namespace grader {

struct Program {};

using Data = std::string;

class Reader {
public:
    explicit Reader(const Data& data) : text_(data) {}

    std::string_view at(Bytes offset) const { return text_.substr(static_cast<std::size_t>(offset)); }

private:
    std::string_view text_;
};

}  // namespace grader
