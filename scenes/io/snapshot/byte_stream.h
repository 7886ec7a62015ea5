#pragma once

// A writer and a reader with the same calls, so that one function can lay out a record for both.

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

    /// A count, and then `each(item)` for every item.
    template <class List, class Each>
    void list(const List& items, const Each& each) {
        (*this)(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) {
            each(item);
        }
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

    /// Grows the list as it reads, so a false count cannot ask for more memory than the bytes justify.
    template <class List, class Each>
    void list(List& items, const Each& each) {
        std::uint32_t count = 0;
        for ((*this)(count); count > 0; --count) {
            items.push_back({});
            each(items.back());
        }
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) {
            throw InputError("it is cut short");
        }
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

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
