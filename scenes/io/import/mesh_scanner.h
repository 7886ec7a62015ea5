#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "scree/vectors.h"

namespace scree {

/// A number as programs and people write it, which may have a plus, a decimal comma or a typeset minus.
std::optional<double> realIn(std::string_view word);

/// Reads a file that has lines of text, with blocks of numbers between them in text or in binary. It throws InputError
/// for what is not there.
class MeshScanner {
public:
    enum class Encoding : std::uint8_t { Text, LittleEndian, BigEndian };

    explicit MeshScanner(std::string_view bytes);

    /// The next word, which is empty at the end of the file.
    std::string_view word();
    /// The rest of this line. Binary numbers start after it.
    std::string_view line();
    /// All that has not been read, without the white space around it.
    [[nodiscard]] std::string_view rest() const;
    [[nodiscard]] bool isAtEnd() const { return rest_.empty(); }
    /// Goes on after the next place that has this text.
    void skipPast(std::string_view text);

    /// In binary, each of these takes `size` bytes.
    std::int64_t integer(std::size_t size);
    double real(std::size_t size);
    Float3 point(std::size_t size);
    /// A number of things that follow, which the rest of the file must have room for.
    std::size_t count(std::size_t size);
    /// The same from a line of text, whatever the encoding.
    std::size_t countInText();

    Encoding encoding = Encoding::Text;

private:
    std::uint64_t bits(std::size_t size);
    template <class Number>
    Number number(std::string_view kind);
    [[nodiscard]] std::size_t checkedCount(std::int64_t value) const;

    std::string_view bytes_, rest_;
};

}  // namespace scree
