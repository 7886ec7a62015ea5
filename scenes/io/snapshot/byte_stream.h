#pragma once

// Numbers to and from the bytes of a little-endian file.

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "scree/error.h"

namespace scree {

static_assert(std::endian::native == std::endian::little, "files are little-endian, and nothing here swaps bytes");

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class ByteWriter {
public:
    template <Scalar... T>
    void operator()(const T&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    }

    std::string bytes;
};

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <Scalar... T>
    void operator()(T&... values) {
        (read(values), ...);
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            throw InputError("it is cut short");
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    [[nodiscard]] std::size_t bytesLeft() const { return rest_.size(); }

    void expectEnd() const {
        if (!rest_.empty()) {
            throw InputError("it is damaged: there are bytes left over");
        }
    }

private:
    template <class T>
    void read(T& value) {
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
    }
    void read(bool& value) { value = take(1)[0] != 0; }

    std::string_view rest_;
};

}  // namespace scree
